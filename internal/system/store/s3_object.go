package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/minio/minio-go/v7"
)

// object reads on in one reply for as long as it is read in order.
type object struct {
	ctx           context.Context
	store         *S3
	key           string
	body          io.ReadCloser
	position, end int64
}

// request starts a reply, and gives its length.
func (o *object) request(part Span) (int64, error) {
	var options minio.GetObjectOptions
	if part.Length > 0 {
		options.Set("Range", fmt.Sprintf("bytes=%d-%d", part.Offset, part.Offset+part.Length-1))
	} else if part.Offset > 0 {
		options.Set("Range", fmt.Sprintf("bytes=%d-", part.Offset))
	}
	body, info, _, err := o.store.client.GetObject(o.ctx, o.store.bucket, o.key, options)
	if minio.ToErrorResponse(err).StatusCode == http.StatusRequestedRangeNotSatisfiable {
		body, err = http.NoBody, nil
	}
	if err != nil {
		return 0, o.store.explain(err)
	}
	o.body, o.position = body, part.Offset
	return info.Size, nil
}

// ReadAt asks once more where a reply breaks off, as a slow reader's does.
func (o *object) ReadAt(p []byte, offset int64) (int, error) {
	n, err := o.read(p, offset)
	if err != nil && o.ctx.Err() == nil {
		_ = o.Close()
		n, err = o.read(p, offset)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		// This must not pass for the end of the file.
		err = fmt.Errorf("%s: the reply for %s broke off", o.store, o.key)
	}
	return n, err
}

func (o *object) read(p []byte, offset int64) (int, error) {
	if o.body == nil || offset != o.position {
		_ = o.Close() // It was only read.
		if _, err := o.request(Span{offset, o.end - offset}); err != nil {
			return 0, err
		}
	}
	n, err := io.ReadFull(o.body, p)
	o.position += int64(n)
	return n, err
}

func (o *object) Close() error {
	body := o.body
	if o.body = nil; body == nil {
		return nil
	}
	return body.Close()
}
