package search

import (
	"slices"
	"strconv"
	"strings"

	"github.com/waadmin/waadmin/internal/format/extract"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Tags let an index pass over texts that a filter or the reader's place would rule out
// anyway. They never let anything in.
const (
	contractedTag = "contracted"
	// manySitesTag stands for further sites, of a text such as a parked domain's.
	manySitesTag = "site:*"
	mostTags     = 100
)

func kindTag(kind extract.Kind) string { return "kind:" + string(kind) }
func yearTag(year int) string          { return "year:" + strconv.Itoa(year) }
func siteTag(host string) string       { return "site:" + host[max(len(host)-253, 0):] }

// siteOf is the host under which results are grouped.
func siteOf(u weburl.URL) string {
	return strings.TrimSuffix(u.KeyHostName()+":"+u.Port(), ":")
}

func (d *Desk) tagsOf(r Reading) []string {
	const mostLabels = 6
	tags := []string{kindTag(kindOf(r.Capture)), yearTag(r.At.In(d.Clock.Zone).Year())}
	if r.Contracted {
		tags = append(tags, contractedTag)
	}
	labels := strings.Split(r.URL.KeyHostName(), ".")
	for i := range labels {
		if i == 0 || i < len(labels)-1 && i >= len(labels)-mostLabels {
			tags = append(tags, siteTag(strings.Join(labels[i:], ".")))
		}
	}
	return tags
}

func withTags(have, more []string) []string {
	have = slices.Clip(have)
	for _, tag := range more {
		if len(have) >= mostTags && strings.HasPrefix(tag, "site:") && !slices.Contains(have, tag) {
			tag = manySitesTag
		}
		if !slices.Contains(have, tag) {
			have = append(have, tag)
		}
	}
	return have
}
