package canvas

// Rect is a rectangle of cells.
type Rect struct{ X, Y, W, H int }

// Right returns the first column past the rectangle.
func (r Rect) Right() int { return r.X + r.W }

// Bottom returns the first row past the rectangle.
func (r Rect) Bottom() int { return r.Y + r.H }

// Contains reports whether the cell is in the rectangle.
func (r Rect) Contains(x, y int) bool { return x >= r.X && x < r.Right() && y >= r.Y && y < r.Bottom() }

// Centered returns a rectangle of the given size, or as much as fits, in the middle of r.
func (r Rect) Centered(w, h int) Rect {
	w = min(w, r.W)
	h = min(h, r.H)
	return Rect{r.X + (r.W-w)/2, r.Y + (r.H-h)/2, w, h}
}

// Inset returns r without the given number of columns on each side and rows above and below.
func (r Rect) Inset(cols, rows int) Rect {
	return Rect{r.X + cols, r.Y + rows, r.W - 2*cols, r.H - 2*rows}
}

// Row returns one row of r, counted from its top.
func (r Rect) Row(i int) Rect { return Rect{r.X, r.Y + i, r.W, 1} }

// Below returns r without its first rows.
func (r Rect) Below(rows int) Rect { return Rect{r.X, r.Y + rows, r.W, r.H - rows} }
