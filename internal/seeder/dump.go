package seeder

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The models that an import reads.
const (
	userModel        = "auth.user"
	groupModel       = "auth.group"
	typeModel        = "contenttypes.contenttype"
	publisherModel   = "publishers.publisher"
	contactModel     = "publishers.contactperson"
	categoryModel    = "source.category"
	subcategoryModel = "source.subcategory"
	keywordModel     = "source.keyword"
	sourceModel      = "source.source"
	seedModel        = "source.seed"
	roundModel       = "voting.votinground"
	voteModel        = "voting.vote"
	contractModel    = "contracts.contract"
	letterModel      = "contracts.emailnegotiation"
	externalModel    = "harvests.externaltopiccollection"
	internalModel    = "harvests.topiccollection"
	attachmentModel  = "harvests.attachment"
	blacklistModel   = "blacklists.blacklist"
	checkModel       = "qa.qualityassurancecheck"
	commentModel     = "comments.comment"
	nominationModel  = "www.nomination"
)

// models lists those that come in, in the order of the report.
func models() []string {
	return []string{
		userModel, publisherModel, contactModel, categoryModel, subcategoryModel, keywordModel,
		sourceModel, seedModel, roundModel, voteModel, contractModel, letterModel, externalModel,
		internalModel, attachmentModel, blacklistModel, checkModel, commentModel, nominationModel,
	}
}

// isHelper tells the models that only explain references.
func isHelper(model string) bool { return model == groupModel || model == typeModel }

func isRead(model string) bool { return isHelper(model) || slices.Contains(models(), model) }

// maxObject is the most bytes of an object's fields, apart from its list of addresses.
const maxObject = 1_000_000

// dumped is an object as the file has it.
type dumped struct {
	// row counts the file's objects from 1.
	row   int
	model string
	pk    json.RawMessage
	// fields are those that may be of use. They are incomplete if it is tooLarge.
	fields   map[string]json.RawMessage
	tooLarge bool
}

// dumpReader hands over a dump's objects. Before each come the words of its list of addresses.
type dumpReader struct {
	object func(dumped) error
	word   func(row int, word string) error
}

func (r dumpReader) read(file io.Reader) error {
	text, err := unpack(file)
	if err != nil {
		return err
	}
	s, row := scanner{bufio.NewReaderSize(text, 1<<16)}, 0
	if b, err := s.peek(); err == nil && b != '[' {
		start, _ := s.Peek(min(30, s.Buffered()))
		return fmt.Errorf("this is no JSON dump of Django's, which starts with [ and not %q", start)
	}
	err = s.items("[", "]", func() error {
		row++
		return r.readObject(s, row)
	})
	if err != nil && row > 0 {
		return fmt.Errorf("object %d: %w", row, err)
	} else if err != nil {
		return err
	}
	return atEnd(s)
}

// atEnd also has gzip compare its checksum.
func atEnd(s scanner) error {
	for {
		switch b, err := s.ReadByte(); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case !isSpace(b):
			return errors.New("the file goes on after the dump's closing bracket")
		}
	}
}

func unpack(file io.Reader) (_ io.Reader, err error) {
	buffered := bufio.NewReader(file)
	file = buffered
	if start, _ := buffered.Peek(2); bytes.Equal(start, []byte{0x1f, 0x8b}) {
		if file, err = gzip.NewReader(buffered); err != nil {
			return nil, err
		}
	}
	return transform.NewReader(file, unicode.BOMOverride(transform.Nop)), nil
}

func (r dumpReader) readObject(s scanner, row int) error {
	const longestLabel = 200
	o := dumped{row: row, fields: map[string]json.RawMessage{}}
	err := s.members(func(name string) error {
		if name == "fields" {
			return r.readFields(s, &o)
		}
		raw, _, err := s.value(longestLabel)
		if name == "pk" {
			o.pk = raw
		} else if name == "model" && json.Unmarshal(raw, &o.model) == nil {
			o.model = strings.ToLower(line(o.model))
		}
		return err
	})
	if err != nil {
		return err
	}
	if o.model == "" {
		return errors.New("it names no model, so this is no dump of Django's")
	}
	return r.object(o)
}

func (r dumpReader) readFields(s scanner, o *dumped) error {
	// A tool that sorts the names puts the model after the fields.
	wanted, room := o.model == "" || isRead(o.model), maxObject
	return s.members(func(name string) error {
		switch {
		case !wanted || name == "password" || strings.HasSuffix(name, "_frozen"):
			_, _, err := s.value(0)
			return err
		case name == "custom_seeds" || name == "url_list":
			return s.words(func(word string) error { return r.word(o.row, word) })
		}
		raw, fits, err := s.value(room - len(name))
		switch {
		case err != nil:
			return err
		case !fits:
			o.tooLarge = true
		case !utf8.Valid(raw):
			return errEncoding
		case !json.Valid(raw):
			return fmt.Errorf("the field %q has %.30q, which is no JSON", name, raw)
		default:
			o.fields[name], room = raw, room-len(name)-len(raw)
		}
		return nil
	})
}
