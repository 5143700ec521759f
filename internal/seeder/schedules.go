package seeder

import (
	"context"
	"strings"

	"github.com/waadmin/waadmin/internal/harvests"
)

func frequencyOf(o object) harvests.Frequency {
	for i, yearly := range []string{"0", "1", "2", "4", "6", "12", "52", "365"} {
		if strings.TrimSuffix(o.line("frequency"), ".0") == yearly {
			return harvests.Frequencies()[i]
		}
	}
	return ""
}

// schedule is for the sources that Seeder harvests.
func (m *move) schedule(ctx context.Context, list []*arrival) error {
	var wishes []harvests.Wish
	for _, a := range list {
		if f := frequencyOf(a.object); f != "" && m.survey.source(a.pk).archived() {
			wishes = append(wishes, harvests.Wish{Resource: a.Resource, Frequency: f})
			m.report.Unharvested[string(f)]++
		}
	}
	return m.harvests.Schedule(ctx, wishes)
}

func (m *move) countUnharvested(ctx context.Context) error {
	for _, f := range harvests.Frequencies() {
		harvested, err := m.harvests.Harvested(ctx, f)
		if err != nil {
			return err
		}
		if harvested {
			delete(m.report.Unharvested, string(f))
		}
	}
	return nil
}
