package metadata

import (
	"cmp"

	"github.com/waadmin/waadmin/internal/format/marc"
)

// czenas is the Czech national authority file. Its libraries put an authority's
// number in $7, and mark English equivalents with the second indicator 9.
const czenas = "czenas"

func (m marcExport) conspectus() {
	for _, h := range m.Headings {
		if h.Scheme != Conspectus {
			continue
		}
		// A top category has no marks, and is its own category.
		category := marc.Sub('9', cmp.Or(h.Parent, h.Code))
		labels := h.labels()
		m.out.Add("072", " 7", marc.Sub('a', h.UDC), marc.Sub('x', cmp.Or(labels[0].Text, h.LabelEN)),
			marc.Sub('2', "Konspekt"), category)
		if labels[1].Text != "" {
			m.out.Add("072", " 9", marc.Sub('a', h.DDC), marc.Sub('x', h.LabelEN),
				marc.Sub('2', "Conspectus"), category)
		}
	}
}

func (m marcExport) subjects() {
	m.plain(Temporal, "648", " 4")
	for _, h := range m.Headings {
		for _, label := range h.labels() {
			if h.Scheme != Conspectus && label.Text != "" {
				m.topic(h, label)
			}
		}
	}
	m.plain(Spatial, "651", " 4")
	m.plain(Subject, "653", "  ")
}

func (m marcExport) topic(h Heading, label Statement) {
	name, uri := marc.Sub('a', label.Text), marc.Sub('0', h.URI)
	switch {
	case h.Scheme == czenas && label.Lang == "cs":
		m.out.Add("650", "07", name, marc.Sub('7', h.Code), marc.Sub('2', czenas), uri)
	case h.Scheme == czenas:
		m.out.Add("650", "09", name, marc.Sub('2', "eczenas"), uri)
	case h.Scheme == "lcsh" && label.Lang == "en":
		m.out.Add("650", " 0", name, authority(h))
	default:
		m.out.Add("650", " 7", name, marc.Sub('2', h.Scheme), authority(h))
	}
}

func authority(h Heading) marc.Subfield {
	if h.URI != "" || h.Code == "" {
		return marc.Sub('0', h.URI)
	}
	return marc.Sub('0', "("+h.Scheme+")"+h.Code)
}

func (m marcExport) genres() {
	if m.by.Lang == "cs" {
		m.out.Add("655", " 7",
			marc.Sub('a', "www dokumenty"), marc.Sub('7', "fd186892"), marc.Sub('2', czenas))
	} else {
		m.out.Add("655", " 7", marc.Sub('a', "web site"), marc.Sub('2', "marcgt"))
	}
	for _, s := range m.each(Type) {
		m.out.Add("655", " 7", marc.Sub('a', s.Text), marc.Sub('2', "dct"))
	}
}
