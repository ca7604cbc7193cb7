package export

import (
	"image"
	"slices"
	"testing"

	"pong/tui/canvas"
)

func TestACharacterThatTheFontLacksIsDrawnAsAQuestionMark(t *testing.T) {
	pixels := func(text string) []uint8 {
		picture := image.NewPaletted(image.Rect(0, 0, cellWidth, cellHeight), nil)
		drawCell(picture, 0, 0, text, canvas.Style{Ink: canvas.Text})
		return picture.Pix
	}
	for text, isInFont := range map[string]bool{"山": false, "🏓": false, "ë": true} {
		if slices.Equal(pixels(text), pixels("?")) == isInFont {
			t.Errorf("%s is drawn wrongly", text)
		}
	}
}
