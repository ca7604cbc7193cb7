package replay

import "encoding/binary"

// predictor holds the last frame and how it differed from the one before. Most things on
// a court are still or move evenly, so a frame stores only the fields that did neither.
type predictor struct{ value, change fields }

// encode appends the frame that takes the predictor to next.
func (t *predictor) encode(out []byte, next *fields) []byte {
	const _ = uint(127 - fieldCount) // Up to here, a count or a field's number is a varint of one byte.
	countAt := len(out)
	out = append(out, 0)
	for i, value := range next {
		change := value - t.value[i]
		if correction := change - t.change[i]; correction != 0 {
			out[countAt]++
			out = binary.AppendVarint(append(out, byte(i)), int64(correction))
		}
		t.value[i] = value
		t.change[i] = change
	}
	return out
}

// decode applies the first frame of data, and returns the rest. It skips fields that only a later pong knows.
func (t *predictor) decode(data []byte) (rest []byte, ok bool) {
	count, size := binary.Uvarint(data)
	if size <= 0 {
		return nil, false
	}
	data = data[size:]
	for range count {
		field, fieldSize := binary.Uvarint(data)
		correction, size := binary.Varint(data[max(0, fieldSize):])
		if fieldSize <= 0 || size <= 0 {
			return nil, false
		}
		if field < fieldCount {
			t.change[field] += int32(correction)
		}
		data = data[fieldSize+size:]
	}
	for i, change := range &t.change {
		t.value[i] += change
	}
	return data, true
}
