package crawltest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/format/robots"
	"github.com/waadmin/waadmin/internal/format/warc"
)

// Record is one from an archive file. Status and Body are those of an HTTP message in it.
type Record struct {
	Type, URL, Body string
	Status          int
	// Heads are the fields of the record and of the message.
	Heads string
}

// Keep implements crawl.Sink. It fails on a file that is not sound.
func (r *Rig) Keep(_ context.Context, batch crawl.Batch) error {
	for _, file := range batch.Files {
		if err := r.readRecords(r.read(file)); err != nil {
			return err
		}
	}
	for line := range strings.Lines(string(r.read(batch.Log))) {
		r.Lines = append(r.Lines, crawl.ParseLine(line))
	}
	r.journal = append(r.journal, r.read(batch.Journal)...)
	r.Job.Checkpoint, r.Results = batch.Checkpoint, batch.Results
	return nil
}

func (r *Rig) read(file string) []byte {
	content, err := os.ReadFile(cmp.Or(file, os.DevNull))
	assert.NoError(r.t, err)
	return content
}

func (r *Rig) readRecords(file []byte) error {
	for records := warc.NewReader(bytes.NewReader(file), "a kept file", 0); ; {
		record, err := records.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		message, _ := record.ReadMessage()
		payload, _ := record.Payload(message)
		body, err := io.ReadAll(payload)
		if _, damage := records.Finish(); err != nil || damage != nil {
			return cmp.Or(err, damage)
		}
		r.Records = append(r.Records, Record{
			Type: record.Type(), URL: record.Target(), Body: string(body), Status: message.Status,
			Heads: fmt.Sprint(record.Header, message.Header),
		})
	}
}

// Captured lists the paths that a site has answered with 200, apart from robots.txt.
func (r *Rig) Captured(origin string) (paths []string) {
	for _, record := range r.Records {
		path, own := strings.CutPrefix(record.URL, origin)
		if own && record.Type == "response" && record.Status == http.StatusOK && path != robots.Path {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Last gives the latest reply or resource under an address, or zero.
func (r *Rig) Last(address string) (last Record) {
	for _, record := range r.Records {
		if record.URL == address && (record.Type == "response" || record.Type == "resource") {
			last = record
		}
	}
	return last
}

// Line gives the log's latest line on an address, or zero.
func (r *Rig) Line(address string) (last crawl.Line) {
	for _, line := range r.Lines {
		if line.URL == address {
			last = line
		}
	}
	return last
}

// Everything is all that was kept, as text to search.
func (r *Rig) Everything() string {
	return fmt.Sprint(r.Records, r.Lines, r.Results, string(r.journal), string(r.Job.Checkpoint))
}

func (r *Rig) stops() (stops []crawl.Stop) {
	for _, result := range r.Results {
		stops = append(stops, result.Stop)
	}
	return stops
}
