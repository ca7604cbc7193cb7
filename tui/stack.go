package tui

import (
	"slices"

	"pong/tui/widget"
)

// stack is the session's Stack.
type stack struct {
	layers   []layer
	onChange func()
}

type layer struct {
	scene   Scene
	dialogs []*widget.Dialog // Some may have been closed.
}

func (s *stack) topLayer() *layer { return &s.layers[len(s.layers)-1] }

func (s *stack) Top() Scene {
	if len(s.layers) == 0 {
		return nil
	}
	return s.topLayer().scene
}

func (s *stack) Show(next Scene) {
	s.closeAll()
	s.Push(next)
}

func (s *stack) Push(next Scene) {
	s.layers = append(s.layers, layer{scene: next})
	s.onChange()
	next.Open()
}

func (s *stack) Pop() {
	s.Top().Close()
	s.layers = slices.Delete(s.layers, len(s.layers)-1, len(s.layers))
	s.onChange()
}

func (s *stack) closeAll() {
	for len(s.layers) > 0 {
		s.Pop()
	}
}

func (s *stack) OpenDialog(d *widget.Dialog) {
	top := s.topLayer()
	top.dialogs = append(slices.DeleteFunc(top.dialogs, (*widget.Dialog).IsClosed), d)
	s.onChange()
}

func (s *stack) Dialog() *widget.Dialog {
	for _, d := range slices.Backward(s.topLayer().dialogs) {
		if !d.IsClosed() {
			return d
		}
	}
	return nil
}
