package archive

import (
	"context"
	"errors"
	"regexp"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/format/cdxj"
	"github.com/waadmin/waadmin/internal/format/wacz"
	"github.com/waadmin/waadmin/internal/format/warc"
)

// scan turns a file's entries into rows.
type scan struct {
	file    File
	batch   batch
	batches chan<- batch
	figures map[figureKey]*db.AddFiguresParams

	captures, problems int64
	// unreachable says that some captures cannot be opened by an offset.
	unreachable bool
}

func (s *scan) read(ctx context.Context, part wacz.Part) error {
	for entry, err := range cdxj.IndexInDetail(part.Content, part.Label(s.file.Name)) {
		switch damage, isDamage := errors.AsType[*warc.DamageError](err); {
		case isDamage:
			s.note(part, damage.Offset, damage.Err)
		case errors.Is(err, warc.ErrNotArchive) && part.Name != "":
			s.note(part, 0, warc.ErrNotArchive)
		case err != nil:
			return err
		case isCapture(entry):
			s.add(part, entry)
		case entry.Via != "":
			if row, kept := embedOf(entry, s.file.ID); kept {
				s.batch.embeds, s.batch.size = append(s.batch.embeds, row), s.batch.size+2*len(row.Via)
			}
		default:
			if row, is := viewOf(entry, s.file.ID, part.Offset); is {
				s.batch.views, s.batch.size = append(s.batch.views, row), s.batch.size+len(row.URLKey)
			}
		}
		if err := s.handOver(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s *scan) handOver(ctx context.Context) error {
	if len(s.batch.captures) >= rowsPerCopy || s.batch.size >= bytesPerCopy {
		select {
		case s.batches <- s.batch:
			s.batch = batch{}
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

func (s *scan) add(part wacz.Part, e cdxj.Entry) {
	if part.Offset < 0 || e.Length == 0 {
		s.unreachable = true
		return
	}
	row, err := rowOf(e, s.file.ID, part.Offset)
	if err != nil {
		s.note(part, e.Offset, err)
		return
	}
	s.captures++
	s.count(row, e.Payload.Size)
	b := &s.batch
	b.captures, b.reached = append(b.captures, row), row.RecordOffset+row.RecordLength
	b.size += len(row.URL)
	if e.Profiled {
		b.profiled = append(b.profiled, profiledOf(row))
	}
	if mayBeOriginal(e) {
		b.payloads = append(b.payloads, db.AddPayloadsParams{
			Fingerprint: fingerprint(e.Payload), Chunked: e.Payload.Chunked,
			FileID: row.FileID, RecordOffset: row.RecordOffset, RecordLength: row.RecordLength,
		})
	}
}

func (s *scan) note(part wacz.Part, offset int64, cause error) {
	if s.problems++; s.problems <= MaxProblems {
		s.batch.problems = append(s.batch.problems, db.AddProblemsParams{
			FileID: s.file.ID, Part: Printable(part.Name), AtByte: offset,
			Cause: string(CauseOf(cause)), Detail: Printable(cause.Error()),
		})
	}
}

type figureKey struct {
	year      int
	mediaType string
}

var wellFormedType = regexp.MustCompile(
	`^(application|audio|font|image|message|model|multipart|text|video)/[a-z0-9.+_-]{1,100}$`,
)

func (s *scan) count(row db.AddCapturesParams, payloadSize int64) {
	// Servers make up types without end.
	const mostKinds = 1000
	key := figureKey{row.CapturedAt.Year(), row.MediaType}
	if s.figures[key] == nil && (len(s.figures) > mostKinds ||
		!wellFormedType.MatchString(key.mediaType)) {
		key.mediaType = ""
	}
	f := s.figures[key]
	if f == nil {
		f = &db.AddFiguresParams{FileID: s.file.ID, Year: int32(key.year), MediaType: key.mediaType}
		s.figures[key] = f
	}
	f.Captures, f.Bytes = f.Captures+1, f.Bytes+row.RecordLength
	if row.RefersKey != nil {
		f.Revisits, f.Saved = f.Revisits+1, f.Saved+payloadSize
	}
}

func (s *scan) figureRows() (rows []db.AddFiguresParams) {
	for _, f := range s.figures {
		rows = append(rows, *f)
	}
	return rows
}
