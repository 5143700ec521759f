package calendar_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/calendar"
)

func TestDatesAreReadOnlyWhereTheyCannotBeMisread(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"2024-03-01", "1. 3. 2024", "01.03.2024", " 1.\u00a03.\u00a02024 ",
	} {
		date, err := calendar.Parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, "2024-03-01", calendar.Format(date))
	}
	for _, text := range []string{
		"03/01/2024", "1. 3. 24", "0024-03-01", "30. 2. 2024", "2024", "1 1.3.2024",
	} {
		_, err := calendar.Parse(text)
		assert.ErrorIs(t, err, calendar.ErrDate, text)
	}
}

func FuzzADateThatIsReadIsWrittenBackTheSame(f *testing.F) {
	f.Add("29. 2. 2024")
	f.Fuzz(func(t *testing.T, text string) {
		if date, err := calendar.Parse(text); err == nil {
			again, err := calendar.Parse(calendar.Format(date))
			require.NoError(t, err)
			assert.Equal(t, date, again)
		}
	})
}
