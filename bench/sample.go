package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/format/warc"
)

// sampleWriter makes a WARC file with a response and a request for each address.
type sampleWriter struct {
	file    *warc.Writer
	encoder warc.Encoder
}

var sampleTime = time.Date(2024, time.May, 1, 10, 0, 0, 0, time.UTC)

func (b bench) writeSample(fill func(*sampleWriter) error) (path string, _ error) {
	file, err := warc.NewWriter(b.dir, "sample", sampleTime)
	if err != nil {
		return "", err
	}
	if err := fill(&sampleWriter{file: file}); err != nil {
		return "", err
	}
	return file.Finish()
}

func (w *sampleWriter) write(address string, reply *io.SectionReader, headSize int) error {
	_, err := w.encoder.WriteExchange(w.file, warc.Exchange{
		URL: address, At: sampleTime, Response: reply, HeadSize: int64(headSize),
		Request: []byte("GET / HTTP/1.1\r\nHost: a.example\r\nUser-Agent: bench\r\n\r\n"),
	})
	return err
}

func (w *sampleWriter) reply(address, mediaType, body string) error {
	head := fmt.Sprintf("HTTP/1.1 200 OK\r\nServer: bench\r\n"+
		"Content-Type: %s\r\nContent-Length: %d\r\n\r\n",
		mediaType, len(body))
	reply := strings.NewReader(head + body)
	return w.write(address, io.NewSectionReader(reply, 0, reply.Size()), len(head))
}

// pages writes different pages of about 1 kB, scattered over 5,000 hosts.
func (w *sampleWriter) pages(first, count int) error {
	random := rand.New(rand.NewPCG(uint64(first), 1))
	for i := first; i < first+count; i++ {
		var body strings.Builder
		for range 20 {
			fmt.Fprintf(&body, `<li><a href="/article/%d">Article %d</a></li>`, random.IntN(1e6), i)
		}
		address := fmt.Sprintf("https://www.site%d.example/articles/%d?page=2", random.IntN(5000), i)
		if err := w.reply(address, "text/html", body.String()); err != nil {
			return err
		}
	}
	return nil
}
