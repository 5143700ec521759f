package links

import (
	"cmp"

	"github.com/waadmin/waadmin/internal/weburl"
)

// dashLevel is what an MPD, a Period, an AdaptationSet or a Representation
// declares or inherits.
type dashLevel struct {
	base, inherited weburl.URL
	// seconds is the length of the period, and total that of the presentation.
	seconds, total float64
	id, bandwidth  string
	template       dashTemplate
	// listed means that the segments have addresses of their own.
	listed bool
}

type dashReader struct {
	*finder
	levels []dashLevel
	// allowance is how many more segments templates may yield.
	allowance int
}

// maxSegments bounds what the templates of one manifest expand to.
const maxSegments = 20_000

func (f *finder) dash(text string) {
	s := &scanner{rest: text, isXML: true}
	r := dashReader{finder: f, levels: []dashLevel{{base: f.url}}, allowance: maxSegments}
	for t := s.next(); t != endOfText && len(r.levels) < maxDepth; t = s.next() {
		if t == startTag {
			r.open(s)
		}
		if (t == endTag || t == startTag && s.selfClosed) && isDashLevel(s.localName()) {
			r.close(s.localName())
		}
	}
}

func isDashLevel(name string) bool {
	return name == "mpd" || name == "period" || name == "adaptationset" || name == "representation"
}

func (r *dashReader) open(s *scanner) {
	name := s.localName()
	if isDashLevel(name) {
		r.levels = append(r.levels, r.levels[len(r.levels)-1].child(s))
		return
	}
	switch level := &r.levels[len(r.levels)-1]; name {
	case "baseurl":
		// Any further BaseURL of a level is a mirror of the first.
		if level.base == level.inherited {
			level.base = cmp.Or(r.rebase(level.base, trimSpace(s.content())), level.base)
		}
	case "segmenttemplate":
		level.template.read(s)
	case "segmenttimeline":
		level.template.timeline = nil
	case "s":
		level.template.addRun(s)
	case "initialization", "representationindex":
		r.addAt(level.base, Embed, s.get("sourceurl"))
	case "segmenturl":
		level.listed = r.addAt(level.base, Embed, s.get("media")) >= 0 || level.listed
	}
}

func (l dashLevel) child(s *scanner) dashLevel {
	l.inherited = l.base
	switch s.localName() {
	case "mpd":
		l.total = seconds(s.get("mediapresentationduration"))
	case "period":
		l.seconds = cmp.Or(seconds(s.get("duration")), l.total-seconds(s.get("start")))
	case "representation":
		l.id, l.bandwidth = s.get("id"), s.get("bandwidth")
	}
	return l
}

func (r *dashReader) close(name string) {
	if len(r.levels) == 1 {
		return
	}
	level := r.levels[len(r.levels)-1]
	r.levels = r.levels[:len(r.levels)-1]
	switch {
	case name != "representation":
	case level.template.media != "":
		r.expand(level)
	case !level.listed && level.base != r.url:
		r.add(Embed, r.rebase(level.base, "").String())
	}
}

func (r *dashReader) expand(level dashLevel) {
	if r.allowance == 0 {
		return
	}
	r.allowance--
	r.addAt(level.base, Embed, level.fill(level.template.initialization, 0, 0))
	for number, time := range level.template.segments(level.seconds) {
		if r.allowance == 0 || r.exhausted() {
			return
		}
		r.allowance--
		r.addAt(level.base, Embed, level.fill(level.template.media, number, time))
	}
}
