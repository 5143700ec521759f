package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

// S3 stores files as the objects under one prefix of a bucket.
type S3 struct {
	client         minio.Core
	bucket, prefix string
}

// OpenS3 reads an address such as s3://bucket/prefix?endpoint=https://s3.example&region=eu.
// The keys stand before the bucket, as in s3://KEY:SECRET@bucket, or in the variables that
// other S3 tools read. It sends no request yet.
func OpenS3(address string) (*S3, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		// The parser's error would show the secret.
		return nil, errors.New("an S3 store is written s3://bucket/prefix?endpoint=https://host")
	}
	s := &S3{bucket: u.Host, prefix: strings.TrimLeft(strings.TrimRight(u.Path, "/")+"/", "/")}
	endpoint, err := url.Parse(cmp.Or(u.Query().Get("endpoint"),
		os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL")))
	if err != nil || endpoint.Scheme != "http" && endpoint.Scheme != "https" {
		return nil, fmt.Errorf("%s: name its server with ?endpoint=https://host or AWS_ENDPOINT_URL", s)
	}
	keys := credentials.NewEnvAWS()
	if secret, given := u.User.Password(); given {
		keys = credentials.NewStaticV4(u.User.Username(), secret, "")
	}
	s.client.Client, err = minio.New(endpoint.Host, &minio.Options{
		Creds: keys, Secure: endpoint.Scheme == "https", MaxRetries: 4,
		Region: cmp.Or(u.Query().Get("region"), os.Getenv("AWS_REGION"), "us-east-1"),
	})
	return s, s.explain(err)
}

func (s *S3) String() string { return strings.TrimSuffix("s3://"+s.bucket+"/"+s.prefix, "/") }

// Put asks the server too not to replace an object, against a rival that comes meanwhile.
func (s *S3) Put(ctx context.Context, file Sum, content io.Reader) error {
	if err := Holds(ctx, s, file); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var options minio.PutObjectOptions
	options.SetMatchETagExcept("*")
	err := s.upload(ctx, file, content, options)
	if minio.ToErrorResponse(err).StatusCode == http.StatusPreconditionFailed {
		return Holds(ctx, s, file)
	}
	return s.explain(err)
}

// Replace uploads over the object.
func (s *S3) Replace(ctx context.Context, file Sum, content io.Reader) error {
	return s.explain(s.upload(ctx, file, content, minio.PutObjectOptions{}))
}

// upload holds one part in memory, whose MD5 the server checks.
func (s *S3) upload(
	ctx context.Context, file Sum, content io.Reader, options minio.PutObjectOptions,
) error {
	const leastPart, mostParts = 16 << 20, 9000
	if !isStorable(file.Name) {
		return ErrName
	}
	options.PartSize, options.SendContentMd5 = uint64(max(leastPart, file.Size/mostParts)), true
	_, err := s.client.Client.PutObject(
		ctx, s.bucket, s.prefix+file.Name, vouch(ctx, file, content), file.Size, options,
	)
	return err
}

// Open asks for the span at once, so that reading it in order takes one request.
func (s *S3) Open(ctx context.Context, name string, part Span) (*Content, error) {
	if !isStorable(name) {
		return nil, fs.ErrNotExist
	}
	o := &object{ctx: ctx, store: s, key: s.prefix + name}
	size, err := o.request(part)
	if err != nil {
		return nil, err
	}
	o.end = part.Offset + size
	return &Content{io.NewSectionReader(o, part.Offset, size), o}, nil
}

// List leaves out what lies under longer prefixes.
func (s *S3) List(ctx context.Context) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		options := minio.ListObjectsOptions{Prefix: s.prefix}
		for found := range s.client.ListObjectsIter(ctx, s.bucket, options) {
			name := strings.TrimPrefix(found.Key, s.prefix)
			if found.Err == nil && !isStorable(name) {
				continue
			}
			if !yield(Entry{name, found.LastModified}, s.explain(found.Err)) {
				return
			}
		}
		if err := ctx.Err(); err != nil { // The client ends a list early without a word.
			yield(Entry{}, err)
		}
	}
}

func (s *S3) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case minio.ToErrorResponse(err).Code == minio.NoSuchKey:
		return fs.ErrNotExist
	}
	return serverError{fmt.Errorf("%s: %w", s, err)}
}

// ErrServer marks a request to S3 that failed for another cause than a missing file.
var ErrServer = errors.New("the store's server failed")

type serverError struct{ error }

func (e serverError) Unwrap() []error { return []error{e.error, ErrServer} }
