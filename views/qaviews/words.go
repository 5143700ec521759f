package qaviews

import (
	"context"
	"strings"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/findings"
	"github.com/waadmin/waadmin/views/texts"
	"github.com/waadmin/waadmin/views/ui"
)

// Say puts a finding and its evidence in one line.
func Say(ctx context.Context, f findings.Finding) string {
	return strings.TrimSpace(texts.Of(ctx, "flaw", f.Kind) + ". " + evidence(ctx, f))
}

func evidence(ctx context.Context, f findings.Finding) string {
	switch l := texts.In(ctx); f.Kind {
	case findings.Unreachable, findings.SeedError, findings.Forbidden, findings.BrokeOff,
		findings.LeftOut:
		if texts.Has("stop." + f.Detail) {
			return texts.Of(ctx, "stop", f.Detail) + "."
		}
		return f.Detail
	case findings.Moved:
		return l.T("evidence.moved", f.Detail)
	case findings.MissingStyles, findings.MissingScripts, findings.MissingImages, findings.Errors,
		findings.Truncated, findings.ReplayMisses:
		return l.T("evidence.share", f.Count, f.Of)
	case findings.Limit:
		return l.T("evidence.limit", texts.Of(ctx, "stop", f.Detail), f.Count)
	case findings.Trap:
		if f.Count == 0 {
			return l.T("evidence.trap", f.Detail)
		}
		return l.T("evidence.spent", f.Count, f.Of) + " " + l.T("evidence.trap", f.Detail)
	case findings.Documents:
		return l.T("evidence.against", l.Number(f.Count), l.Number(f.Of))
	case findings.Bytes:
		return l.T("evidence.against", l.Bytes(f.Count), l.Bytes(f.Of))
	case findings.Types:
		return texts.Of(ctx, "file_class", f.Detail) + ": " +
			l.T("evidence.against", l.Number(f.Count), l.Number(f.Of))
	case findings.Changed:
		return l.T("evidence.words", f.Count, f.Detail)
	case findings.LooksDifferent, findings.TextLost:
		return l.T("evidence.likeness", f.Count)
	}
	return pageEvidence(ctx, f)
}

func pageEvidence(ctx context.Context, f findings.Finding) (text string) {
	if f.Detail != "" {
		text = texts.T(ctx, "evidence.says", f.Detail)
	}
	if f.Of > 0 {
		text += " " + texts.T(ctx, "evidence.pages", f.Count, f.Of)
	}
	return text
}

func flawNames(ctx context.Context, list findings.List) string {
	return strings.Join(postgres.Map(list.Kinds(), func(k findings.Kind) string {
		return texts.Of(ctx, "flaw", k)
	}), " · ")
}

func flawOptions(ctx context.Context, kinds []findings.Kind) []ui.Option {
	return ui.Options(ctx, "flaw", kinds)
}
