package links

import (
	"cmp"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// dashTemplate is a SegmentTemplate. Its numbers stay text, so that an absent one is inherited.
type dashTemplate struct {
	media, initialization                    string
	startNumber, duration, timescale, offset string
	timeline                                 []dashRun
}

// dashRun is an S element: segments of one duration. An absent start is -1.
type dashRun struct{ start, duration, repeats int64 }

// maxTemplate bounds a template and each value put into it.
const maxTemplate = 2 << 10

func (t *dashTemplate) read(s *scanner) {
	t.media = cmp.Or(s.get("media"), t.media)
	t.initialization = cmp.Or(s.get("initialization"), t.initialization)
	t.startNumber = cmp.Or(s.get("startnumber"), t.startNumber)
	t.duration = cmp.Or(s.get("duration"), t.duration)
	t.timescale = cmp.Or(s.get("timescale"), t.timescale)
	t.offset = cmp.Or(s.get("presentationtimeoffset"), t.offset)
}

func (t *dashTemplate) addRun(s *scanner) {
	run := dashRun{integer(s.get("t"), -1), integer(s.get("d"), 0), integer(s.get("r"), 0)}
	if run.duration > 0 && len(t.timeline) < maxSegments {
		t.timeline = append(t.timeline, run)
	}
}

// segments yields the number and the time of each segment of a period.
func (t *dashTemplate) segments(seconds float64) iter.Seq2[int64, int64] {
	runs, offset := t.timeline, integer(t.offset, 0)
	if duration := integer(t.duration, 0); len(runs) == 0 && duration > 0 {
		runs = []dashRun{{offset, duration, -1}}
	}
	end := offset + int64(math.Round(seconds*float64(integer(t.timescale, 1))))
	return func(yield func(int64, int64) bool) {
		number, time := integer(t.startNumber, 1), int64(0)
		for i, run := range runs {
			if run.start >= 0 {
				time = run.start
			}
			for range run.count(time, runs[i+1:], end) {
				if !yield(number, time) {
					return
				}
				number, time = number+1, time+run.duration
			}
		}
	}
}

// count is at least 1. A negative r repeats up to the next run or the end of the period.
func (r dashRun) count(start int64, later []dashRun, end int64) int64 {
	if r.repeats >= 0 {
		return min(r.repeats, maxSegments) + 1
	}
	if len(later) > 0 && later[0].start >= 0 {
		end = later[0].start
	}
	return max((end-start+r.duration-1)/r.duration, 1)
}

var dashVariable = regexp.MustCompile(`\$(\w*)(?:%0(\d\d?)d)?\$`)

func (l dashLevel) fill(template string, number, time int64) string {
	if max(len(template), len(l.id), len(l.bandwidth)) > maxTemplate {
		return ""
	}
	values := map[string]string{
		"": "$", "RepresentationID": l.id, "Bandwidth": l.bandwidth,
		"Number": strconv.FormatInt(number, 10), "Time": strconv.FormatInt(time, 10),
	}
	return dashVariable.ReplaceAllStringFunc(template, func(variable string) string {
		match := dashVariable.FindStringSubmatch(variable)
		value := values[match[1]]
		return strings.Repeat("0", max(int(integer(match[2], 0))-len(value), 0)) + value
	})
}

func integer(text string, otherwise int64) int64 {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n
	}
	return otherwise
}

var isoDuration = regexp.MustCompile(
	`^P(?:0+Y)?(?:0+M)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?$`)

// seconds reads a duration such as "PT1H2M3.5S", or gives 0.
func seconds(duration string) float64 {
	match := isoDuration.FindStringSubmatch(duration)
	if match == nil {
		return 0
	}
	total := 0.0
	for i, unit := range []float64{24 * 3600, 3600, 60, 1} {
		n, _ := strconv.ParseFloat(match[i+1], 64)
		total += n * unit
	}
	return total
}
