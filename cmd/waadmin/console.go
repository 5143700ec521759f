package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/views/texts"
)

// console is the standard streams of a command.
type console struct {
	in       io.Reader
	out, err io.Writer
}

// status shows progress on one line, where a person is watching. Empty text
// clears the line.
func (c console) status(text string) {
	if file, ok := c.err.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		fmt.Fprint(c.err, "\r\x1b[K", text)
	}
}

func (c console) printJSON(value any) error {
	encoder := json.NewEncoder(c.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// english is the language of commands, whose output scripts may read.
func english() texts.Locale { return texts.New(time.UTC, texts.English) }

// warn names a problem that does not end the command. A file's name stays on one line.
func (c console) warn(format string, args ...any) {
	fmt.Fprintln(c.err, "waadmin:", archive.Printable(fmt.Sprintf(format, args...)))
}

// printArray streams a JSON array, an item a line.
func printArray[T any](con console, each func(item func(T) error) error) error {
	out, separator := bufio.NewWriter(con.out), ""
	fmt.Fprint(out, "[")
	err := each(func(item T) error {
		encoded, err := json.Marshal(item)
		if err == nil {
			_, err = fmt.Fprintf(out, "%s\n%s", separator, encoded)
		}
		separator = ","
		return err
	})
	if err != nil {
		return err
	}
	fmt.Fprint(out, "\n]\n")
	return out.Flush()
}
