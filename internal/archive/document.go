package archive

import (
	"context"
	"errors"
	"io"
	"net/http"
)

// Document is what a server answered.
type Document struct {
	Status int
	Header http.Header
	Body   io.ReadCloser
}

// Open streams a capture from its file. The caller closes the body.
func (a *Archive) Open(context.Context, Capture) (*Document, error) {
	return nil, errors.ErrUnsupported
}
