package uploads

import (
	"context"
	"fmt"
	"io"
	"sync"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/uploads/db"
)

// Opened is a file with its content.
type Opened struct {
	File
	Content *io.SectionReader
}

// Open gives a file whose content is read a part at a time, for as long as ctx lasts.
func Open(ctx context.Context, from db.DBTX, id int64) (Opened, error) {
	f, err := postgres.One(Files(ctx, from, id))
	if err != nil {
		return Opened{}, err
	}
	fetch := func(number int32) ([]byte, error) {
		return postgres.Found(db.New(from).Part(ctx, db.PartParams{UploadID: id, Number: number}))
	}
	return Opened{File: f, Content: io.NewSectionReader(&parts{fetch: fetch}, 0, f.Size)}, nil
}

// parts keeps the part that was read last.
type parts struct {
	fetch func(number int32) ([]byte, error)

	mu      sync.Mutex
	number  int32
	content []byte
}

func (p *parts) ReadAt(into []byte, offset int64) (n int, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for n < len(into) {
		at := offset + int64(n)
		if number := int32(at / partBytes); p.content == nil || p.number != number {
			if p.content, err = p.fetch(number); err != nil {
				return n, fmt.Errorf("read upload: %w", err)
			}
			p.number = number
		}
		if int(at%partBytes) >= len(p.content) {
			return n, io.ErrUnexpectedEOF
		}
		n += copy(into[n:], p.content[at%partBytes:])
	}
	return n, nil
}
