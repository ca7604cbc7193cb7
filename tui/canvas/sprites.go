package canvas

import (
	"image"

	"pong/tui/sprite"
)

// HasSprites reports whether the canvas takes sprites as well as cells.
func (c *Canvas) HasSprites() bool { return c.SpriteCell != image.Point{} }

// InPixels returns the part of the screen that some cells take, in the sprites' pixels.
func (c *Canvas) InPixels(r Rect) image.Rectangle {
	size := c.SpriteCell
	return image.Rect(r.X*size.X, r.Y*size.Y, r.Right()*size.X, r.Bottom()*size.Y)
}

// uncover cuts the sprites so far away from some cells.
func (c *Canvas) uncover(r Rect) {
	if len(c.Sprites) > 0 {
		c.Sprites = sprite.Uncover(c.Sprites, c.InPixels(r))
	}
}

// Place adds a sprite, of which only the part within clip is seen.
func (c *Canvas) Place(look sprite.Look, layer sprite.Layer, origin image.Point, clip image.Rectangle) {
	shown := look.Bounds().Add(origin).Intersect(clip).Intersect(c.InPixels(c.Rect))
	if !shown.Empty() {
		c.Sprites = append(c.Sprites, sprite.Placed{Look: look, Layer: layer, Origin: origin, Shown: shown})
	}
}
