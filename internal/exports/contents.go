package exports

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/system/spool"
)

// contents lists what an export will hold. Sorted by place, each record is
// there once, and each file is read from its start to its end.
type contents struct {
	*Desk
	Tally
	sorted *spool.Sorter
}

// role is why a capture is in an export. Of several, the least holds.
type role int

const (
	// asWhole is a revisit that is written as a response, with its original's payload.
	asWhole role = iota
	asItIs
	asOriginal
)

const batchSize = 1000

func (l *contents) add(ctx context.Context, captures []archive.Capture) error {
	for batch := range slices.Chunk(captures, batchSize) {
		listed, err := l.Access.ForReaders(ctx, batch)
		if err != nil {
			return err
		}
		l.Blocked += int64(len(batch) - len(listed))
		var revisits, originals []archive.Capture
		for _, c := range listed {
			switch original, err := l.Archive.Original(ctx, c.Capture); {
			case errors.Is(err, archive.ErrNoOriginal):
				l.Orphans++
			case err != nil:
				return err
			case c.IsRevisit():
				revisits, originals = append(revisits, c.Capture), append(originals, original)
			default:
				if err := l.put(c.Capture, asItIs); err != nil {
					return err
				}
			}
		}
		if err := l.addRevisits(ctx, revisits, originals); err != nil {
			return err
		}
	}
	return nil
}

// addRevisits brings each one's original along. Where that is blocked, or other
// tools would not find it by the revisit's digest, the revisit takes in its payload.
func (l *contents) addRevisits(ctx context.Context, revisits, originals []archive.Capture) error {
	listed, err := l.Access.List(ctx, originals)
	for i := 0; err == nil && i < len(listed); i++ {
		if original := listed[i]; original.Level == access.Blocked ||
			original.Digest != revisits[i].Digest {
			err = l.put(revisits[i], asWhole)
		} else {
			err = cmp.Or(l.put(revisits[i], asItIs), l.put(original.Capture, asOriginal))
		}
	}
	return err
}

const placeWidth = 32

func (l *contents) put(c archive.Capture, as role) error {
	encoded, err := json.Marshal(c)
	if err != nil {
		return err
	}
	if as != asOriginal {
		l.Captures++
	}
	return l.sorted.Add(fmt.Sprintf("%016x%016x%d%s\n", c.FileID, c.Offset, as, encoded))
}

func (l *contents) each(visit func(archive.Capture, role) error) error {
	var last string
	return l.sorted.Each(func(line string) error {
		if line[:placeWidth] == last {
			return nil
		}
		last = line[:placeWidth]
		var c archive.Capture
		if err := json.Unmarshal([]byte(line[placeWidth+1:]), &c); err != nil {
			return err
		}
		return visit(c, role(line[placeWidth]-'0'))
	})
}
