package store

import "encoding/json"

// Latest returns up to count of the newest results, oldest first. A server keeps none.
func (p *Profile) Latest(count int) (results []Result, err error) {
	state, err := p.read()
	if err != nil || p.kind != OnThisMachine {
		return nil, err
	}
	err = p.db.view(func(t tx) error {
		last := int(state.Records.lastID())
		for id := max(1, last-count+1); id <= last; id++ {
			value, err := t.get(resultsBucket, resultKey(uint64(id)))
			if err != nil {
				return err
			}
			if value == nil { // It was lost to damage that has since been repaired.
				continue
			}
			var r Result
			if err := json.Unmarshal(value, &r); err != nil {
				return err
			}
			results = append(results, r)
		}
		return nil
	})
	return results, err
}
