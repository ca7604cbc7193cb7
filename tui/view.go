package tui

import (
	"fmt"
	"image"
	"time"

	"golang.org/x/time/rate"

	"pong/config"
	"pong/tui/canvas"
	"pong/tui/terminal"
	"pong/tui/widget"
)

// The smallest window that the game can be played in.
const minCols, minRows = 40, 12

// repaintEvery bounds how often one key, such as Ctrl-L, can cost a whole screen.
const repaintEvery = 100 * time.Millisecond

// view is what a session keeps from one frame to the next.
type view struct {
	surface  widget.Surface
	look     look
	dialog   *widget.Dialog // the one in the last frame
	toast    widget.Toast
	repaints *rate.Limiter
}

// look is what the surface was last set up for. A change means a whole new screen.
type look struct {
	theme      string
	ascii      bool
	profile    terminal.Profile
	spriteCell image.Point
}

func newView() view { return view{repaints: rate.NewLimiter(rate.Every(repaintEvery), 10)} }

func (s *session) TooSmall() bool {
	size := s.term.Size()
	return size.Cols < minCols || size.Rows < minRows
}

// draw sends a frame, and returns when the next is due if nothing else happens first.
func (s *session) draw() time.Time {
	v := &s.view
	settings := s.Top().Settings()
	want := look{theme: settings.Theme, ascii: settings.ASCII, profile: s.term.Profile()}
	if settings.Graphics == config.PixelGraphics && !settings.ASCII {
		want.spriteCell = s.term.SpriteCell()
	}
	if want != v.look {
		if size := s.term.Size(); !v.repaints.AllowN(s.now, 1) || !s.options.Link.RequestRepaint(size.Cols*size.Rows) {
			return s.now.Add(repaintEvery)
		}
		v.restyle(want, settings.ChosenTheme(), s.term.Size())
	}
	if !s.now.Before(v.toast.Until) {
		v.toast = widget.Toast{}
	}
	v.surface.Clear()
	v.surface.ForgetHitboxes()
	if s.TooSmall() {
		message := fmt.Sprintf("Need %dx%d\nhave %dx%d", minCols, minRows, v.surface.W, v.surface.H)
		v.surface.Paragraph(v.surface.Centered(v.surface.W, 3), message, widget.Plain)
	} else {
		s.drawLayers(&v.surface)
	}
	s.show()
	return v.toast.Until
}

// drawMoving sends a frame in which only the court's moving things are drawn, if that will do.
func (s *session) drawMoving() (sent bool) {
	if !s.match.DrawMoving() {
		return false
	}
	s.show()
	return true
}

func (s *session) show() {
	s.changed = nothing
	s.Fail(s.view.surface.Show(s.term.Output(), s.term.BlocksSpill()))
}

func (v *view) restyle(want look, theme config.Theme, size terminal.Size) {
	v.look = want
	charset := want.profile.Charset
	if want.ascii {
		charset = terminal.ASCII
	}
	v.surface.Reset(size, charset, canvas.NewPalette(theme, want.profile))
	v.surface.SpriteCell = want.spriteCell
}

func (s *session) drawLayers(surface *widget.Surface) {
	area := surface.Rect
	area.H-- // The last row is the line of keys.
	for _, monitor := range s.monitors {
		if monitor.DrawTopLine(surface, area.Row(0)) {
			area = area.Below(1)
		}
	}
	s.Top().Draw(surface, area)
	hints := s.Top().Hints()
	s.view.dialog = s.Dialog()
	if d := s.view.dialog; d != nil {
		surface.ForgetHitboxes()
		d.Draw(surface, area)
		hints = d.Hints()
	}
	surface.DrawHints(surface.Row(surface.H-1), hints)
	s.view.toast.Draw(surface)
}
