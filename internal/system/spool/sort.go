package spool

import (
	"bufio"
	"container/heap"
	"errors"
	"io"
	"slices"
	"strings"
)

// sortedInMemory is the size of the runs that a Sorter merges.
const sortedInMemory = 8 << 20

// Sorter sorts any number of lines by their bytes.
type Sorter struct {
	runs  *Spool
	ends  []int64
	lines []string
	size  int
}

// NewSorter returns an empty one whose file, if it needs one, lies in dir.
func NewSorter(dir string) *Sorter { return &Sorter{runs: New(dir)} }

// Add takes a line, whose only line end is its last byte.
func (s *Sorter) Add(line string) error {
	if s.lines, s.size = append(s.lines, line), s.size+len(line); s.size < sortedInMemory {
		return nil
	}
	return s.endRun()
}

func (s *Sorter) endRun() error {
	slices.Sort(s.lines)
	_, err := io.WriteString(s.runs, strings.Join(s.lines, ""))
	s.ends, s.lines, s.size = append(s.ends, s.runs.Size()), nil, 0
	return err
}

// Each visits the lines in order.
func (s *Sorter) Each(visit func(line string) error) error {
	if err := s.endRun(); err != nil {
		return err
	}
	// Each run starts at an empty line, which sorts first and is not visited.
	var open runs
	var start int64
	for _, end := range s.ends {
		open = append(
			open, run{rest: bufio.NewReader(io.NewSectionReader(s.runs.Reader(), start, end-start))},
		)
		start = end
	}
	for len(open) > 0 {
		if line := open[0].line; line != "" {
			if err := visit(line); err != nil {
				return err
			}
		}
		var err error
		if open[0].line, err = open[0].rest.ReadString('\n'); errors.Is(err, io.EOF) {
			heap.Pop(&open)
		} else if err != nil {
			return err
		} else {
			heap.Fix(&open, 0)
		}
	}
	return nil
}

// Discard frees the lines.
func (s *Sorter) Discard() { s.runs.Discard() }

type run struct {
	line string
	rest *bufio.Reader
}

type runs []run

func (r runs) Len() int           { return len(r) }
func (r runs) Less(i, j int) bool { return r[i].line < r[j].line }
func (r runs) Swap(i, j int)      { r[i], r[j] = r[j], r[i] }
func (r *runs) Push(x any)        { *r = append(*r, x.(run)) }

func (r *runs) Pop() any {
	last := (*r)[len(*r)-1]
	*r = (*r)[:len(*r)-1]
	return last
}
