package native

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/format/warc"
)

// batch is the archive file and the log since the last checkpoint. Each is
// started when it is first needed.
type batch struct {
	*workFiles
	robots    crawl.Robots
	userAgent string

	archive *warc.Writer
	logFile *os.File
	buffer  []byte
	lines   *bufio.Writer
	encoder warc.Encoder
	// parcels are in quarantine, the oldest first. They may outlast the batch.
	parcels []*parcel
}

func (b *batch) isEmpty() bool { return b.logFile == nil && len(b.parcels) == 0 }

func (b *batch) isFull() bool { return b.archive != nil && b.archive.Size() >= b.config.FileSize }

func (b *batch) record(records io.Reader) (err error) {
	if b.archive == nil {
		b.archive, err = warc.NewWriter(b.dir, b.job, b.config.Clock.Now(),
			warc.Field{Name: "software", Value: product},
			warc.Field{Name: "isPartOf", Value: b.job},
			warc.Field{Name: "robots", Value: string(b.robots)},
			warc.Field{Name: "http-header-user-agent", Value: b.userAgent})
		if err != nil {
			return err
		}
	}
	if _, err := io.CopyBuffer(b.archive, records, b.buffer); err != nil {
		return fmt.Errorf("write a WARC file: %w", err)
	}
	return nil
}

// noteEmbed says that a reply serves one more page, whose rights it then shares.
func (b *batch) noteEmbed(t *task, o *outcome) error {
	var record bytes.Buffer
	if err := b.encoder.WriteMetadata(&record, t.url.String(), o.at, t.origin()...); err != nil {
		return err
	}
	return b.record(&record)
}

// log writes one line in the format that docs/crawler.md describes.
func (b *batch) log(t *task, o *outcome, remark string) error {
	status := string(o.cause)
	if o.isReply() {
		status = strconv.Itoa(o.status)
	}
	at := o.at
	if at.IsZero() {
		at = b.config.Clock.Now().UTC()
	}
	if t.is(guessed | probe) {
		remark = crawl.Notes(remark, crawl.GuessNote)
	}
	line := crawl.Line{
		At: at, Status: status, Bytes: o.bytes, URL: t.url.String(), Why: t.role.String(), Via: t.via,
		MediaType: o.mediaType, Seed: t.seed.Result.Seed.String(),
		Note: crawl.Notes(o.detail, remark),
	}
	return b.logFor(t.seed, line.String())
}

func (b *batch) writeLine(line string) error {
	if err := b.startLog(); err != nil {
		return err
	}
	if _, err := b.lines.WriteString(line); err != nil {
		return fmt.Errorf("write the crawl log: %w", err)
	}
	return nil
}

func (b *batch) startLog() (err error) {
	if b.logFile == nil {
		if b.logFile, err = b.create(".log"); err != nil {
			return fmt.Errorf("start the crawl log: %w", err)
		}
		b.lines = bufio.NewWriter(b.logFile)
	}
	return nil
}

// finish syncs and closes the files, and leaves the batch empty.
func (b *batch) finish() (files []string, log string, err error) {
	if err := b.startLog(); err != nil {
		return nil, "", err
	}
	logFile := b.logFile
	b.logFile = nil
	if err := errors.Join(b.lines.Flush(), logFile.Sync(), logFile.Close()); err != nil {
		return nil, "", fmt.Errorf("finish the crawl log: %w", err)
	}
	if archive := b.archive; archive != nil {
		b.archive = nil
		path, err := archive.Finish()
		if err != nil {
			return nil, "", err
		}
		files = append(files, path)
	}
	return files, logFile.Name(), nil
}

// abandon drops what no checkpoint speaks of. It will be fetched again.
func (b *batch) abandon() (err error) {
	for _, p := range b.parcels {
		p.records.Discard()
	}
	if b.archive != nil {
		err = b.archive.Abandon()
	}
	if b.logFile != nil {
		err = errors.Join(err, b.logFile.Close())
	}
	return err
}

// workFiles makes the files of one job.
type workFiles struct {
	config   Config
	dir, job string
}

// create never repeats a name, since the store refuses one that it has seen.
func (w *workFiles) create(ending string) (*os.File, error) {
	return os.Create(filepath.Join(w.dir, warc.UniqueName(w.job, w.config.Clock.Now())+ending))
}
