package traps

import "strings"

const (
	// loopPatience is how many copies in a row close the paths that repeat a word.
	loopPatience = 100
	// loopMemory is how many of the latest pages a copy is known by.
	loopMemory = 256
	// loopDepth is the fewest slashes in such a path: /news/news/7 is common and real.
	loopDepth = 5
)

// loops finds a server that answers any path with a page of relative links. With
// several such links, paths multiply long before any segment reaches its limit.
type loops struct {
	Recent []uint32 `json:"recent"`
	// Copies counts the latest looping paths whose text was seen before.
	Copies int `json:"copies"`
}

// loopSegment is a word that occurs twice in a deep path made only of words, or "".
// A number in the path suggests an item, and items may well look alike.
func (a address) loopSegment() string {
	if strings.Count(a.path, "/") < loopDepth || a.query != "" ||
		strings.ContainsAny(a.path, "0123456789") {
		return ""
	}
	return a.repeated(func(segment string) int {
		if repeatLimit(segment) == wordRepeats {
			return 2
		}
		return shortRepeats
	})
}

func (l *loops) saw(a address, fingerprint uint32) {
	switch {
	case a.loopSegment() == "":
	case touch(&l.Recent, fingerprint, loopMemory):
		l.Copies++
	default:
		l.Copies = 0
	}
}

func (l *loops) refuse(a address) string {
	if l.Copies < loopPatience {
		return ""
	}
	if segment := a.loopSegment(); segment != "" {
		return segmentPattern(segment, 2)
	}
	return ""
}
