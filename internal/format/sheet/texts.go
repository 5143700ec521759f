package sheet

import (
	"fmt"
	"os"
)

const (
	// textsInMemory is how many bytes of a list are held before they go to disk.
	textsInMemory = 8 << 20
	maxTexts      = 20_000_000
)

// texts is a numbered list of strings that takes four bytes of memory for each.
type texts struct {
	scratch *scratch
	ends    []uint32
	// file holds the first stored bytes, and recent the rest.
	file   *os.File
	stored uint32
	recent []byte
}

func (t *texts) add(text string) (err error) {
	if len(t.ends) == maxTexts {
		return &Error{Cause: CauseTooComplex}
	}
	t.recent = append(t.recent, text...)
	end := t.stored + uint32(len(t.recent))
	t.ends = append(t.ends, end)
	if len(t.recent) < textsInMemory {
		return nil
	}
	if t.file == nil {
		if t.file, err = t.scratch.create(); err != nil {
			return err
		}
	}
	if _, err := t.file.Write(t.recent); err != nil {
		return fmt.Errorf("store the workbook's texts: %w", err)
	}
	t.stored, t.recent = end, t.recent[:0]
	return nil
}

func (t *texts) get(i int) (string, error) {
	if i < 0 || i >= len(t.ends) {
		return "", &Error{Cause: CauseDamaged}
	}
	var start uint32
	if i > 0 {
		start = t.ends[i-1]
	}
	if start >= t.stored {
		return string(t.recent[start-t.stored : t.ends[i]-t.stored]), nil
	}
	text := make([]byte, t.ends[i]-start)
	if _, err := t.file.ReadAt(text, int64(start)); err != nil {
		return "", fmt.Errorf("read the workbook's texts: %w", err)
	}
	return string(text), nil
}

func (t *texts) size() int { return int(t.stored) + len(t.recent) }
