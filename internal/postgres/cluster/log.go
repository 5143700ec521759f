package cluster

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"syscall"
)

const (
	logFile = "postgres.log"
	// maxLogSize is the size past which a start sets the log aside.
	maxLogSize = 10 << 20
)

// serverLog is the part of the log that one start of the server has written.
type serverLog struct {
	path  string
	start int64
}

func openLog(path string) (*os.File, *serverLog, error) {
	log := &serverLog{path: path}
	if info, err := os.Lstat(path); err == nil {
		if info.Size() <= maxLogSize {
			log.start = info.Size()
		} else if err := os.Rename(path, path+".old"); err != nil {
			return nil, nil, err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE|syscall.O_NOFOLLOW, 0o600)
	return file, log, err
}

// failure says why the server ended, in its own words.
func (l *serverLog) failure() error {
	file, err := os.Open(l.path)
	if err != nil {
		return fmt.Errorf("the server ended: %w", err)
	}
	defer file.Close()
	text, _ := io.ReadAll(io.NewSectionReader(file, l.start, maxLogSize))
	return fmt.Errorf("%s (see %s)", cmp.Or(fatalLine(string(text)), "the server ended"), l.path)
}

// fatalLine finds the cause in what a PostgreSQL program printed: its first
// fatal message, or else its last line.
func fatalLine(output string) string {
	fatal := regexp.MustCompile(`(?:FATAL:|PANIC:|^initdb: error:|^postgres:)\s+(.*)`)
	var last string
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line)
		match := fatal.FindStringSubmatch(line)
		switch {
		case line == "", strings.Contains(line, "the database system is "):
			// The server logs each probe that it turns away as fatal.
		case match == nil:
			last = line
		case strings.HasSuffix(line, "contains errors"):
			_, setting, _ := strings.Cut(last, "LOG:")
			return match[1] + ": " + strings.TrimSpace(setting)
		default:
			return match[1]
		}
	}
	return last
}
