// Package recent keeps lists of the latest few things.
package recent

import "slices"

// Append returns a new list with the item at its end, and without the oldest beyond most.
// The old list is left as it was, for any goroutine that is still reading it.
func Append[T any](list []T, item T, most int) []T {
	return append(slices.Clip(list[max(0, len(list)+1-most):]), item)
}
