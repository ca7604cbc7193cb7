package canvas

import (
	"math"

	"github.com/gdamore/tcell/v2"
)

type rgb [3]float64 // each from 0 to 255

func hex(value int32) rgb {
	return rgb{float64(value >> 16 & 0xff), float64(value >> 8 & 0xff), float64(value & 0xff)}
}

func (c rgb) color() tcell.Color {
	return tcell.NewRGBColor(int32(math.Round(c[0])), int32(math.Round(c[1])), int32(math.Round(c[2])))
}

func (c rgb) mix(other rgb, share float64) rgb {
	for i := range c {
		c[i] += (other[i] - c[i]) * share
	}
	return c
}

// saturated pushes a tint to its pure hue, or else pastels would all come out as white among sixteen colours.
func (c rgb) saturated() rgb {
	low, high := min(c[0], c[1], c[2]), max(c[0], c[1], c[2])
	if high-low < 58 {
		return c
	}
	for i := range c {
		c[i] = 255 * math.Sqrt((c[i]-low)/(high-low))
	}
	return c
}

func (c rgb) distance(other rgb) float64 {
	r, g, b := c[0]-other[0], c[1]-other[1], c[2]-other[2]
	// The second term minds a change of hue more than one of lightness, or dark tints would all turn grey.
	return 3*r*r + 4*g*g + 2*b*b + 4*((r-g)*(r-g)+(g-b)*(g-b)+(b-r)*(b-r))
}

func (c rgb) contrast(other rgb) float64 {
	a, b := c.luminance()+0.05, other.luminance()+0.05
	return max(a, b) / min(a, b)
}

func (c rgb) luminance() (sum float64) {
	for i, weight := range [3]float64{0.2126, 0.7152, 0.0722} {
		if v := c[i] / 255; v <= 0.04045 {
			sum += weight * v / 12.92
		} else {
			sum += weight * math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return sum
}
