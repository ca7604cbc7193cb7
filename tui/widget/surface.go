// Package widget has the parts that screens are made of: menus, dialogs, the line of keys and the toast.
package widget

import (
	"slices"

	"pong/tui/canvas"
	"pong/tui/terminal"
)

// Surface is a canvas that remembers which parts of the last frame can be clicked.
type Surface struct {
	canvas.Canvas
	hitboxes []Hitbox
}

// Hitbox is a part of the screen that can be clicked. A click calls Do, or if that is nil, presses Key.
type Hitbox struct {
	Area canvas.Rect
	Do   func()
	Key  terminal.Key
}

// OnClick makes a part of this frame clickable.
func (s *Surface) OnClick(area canvas.Rect, do func()) {
	s.hitboxes = append(s.hitboxes, Hitbox{Area: area, Do: do})
}

// HitboxAt returns the topmost hitbox at a cell.
func (s *Surface) HitboxAt(x, y int) (Hitbox, bool) {
	for _, hitbox := range slices.Backward(s.hitboxes) {
		if hitbox.Area.Contains(x, y) {
			return hitbox, true
		}
	}
	return Hitbox{}, false
}

// ForgetHitboxes is for when what was drawn has been covered or closed.
func (s *Surface) ForgetHitboxes() { s.hitboxes = s.hitboxes[:0] }
