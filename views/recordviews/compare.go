package recordviews

import (
	"context"
	"strings"

	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/views/texts"
)

// compare lists what differs between two contents, in the reader's words.
func compare(ctx context.Context, earlier, later dublincore.Content) []dublincore.Difference {
	return inWords(ctx, later).Differences(inWords(ctx, earlier))
}

func inWords(ctx context.Context, c dublincore.Content) dublincore.Content {
	l := texts.In(ctx)
	c.Statements = postgres.Map(c.Statements, func(s metadata.Statement) metadata.Statement {
		text := words(ctx, s)
		if s.Lang != "" {
			text += " (" + l.Language(s.Lang) + ")"
		}
		return metadata.Statement{Element: s.Element, Text: text}
	})
	c.Subjects = postgres.Map(c.Subjects, func(s dublincore.Subject) dublincore.Subject {
		s.LabelCS = s.Label(l.Lang).Text // Differences name a subject by this label.
		return s
	})
	return c
}

// reworded sets apart the words that two texts start and end with.
func reworded(before, after string) (start, removed, added, end string) {
	a, b := strings.SplitAfter(before, " "), strings.SplitAfter(after, " ")
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		start, a, b = start+a[0], a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		end, a, b = a[len(a)-1]+end, a[:len(a)-1], b[:len(b)-1]
	}
	return start, strings.Join(a, ""), strings.Join(b, ""), end
}
