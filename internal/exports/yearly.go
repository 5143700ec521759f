package exports

import (
	"context"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/waadmin/waadmin/internal/exports/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/postgres"
)

// YearColumns names the figures of a Year, in the table's order.
func YearColumns() []string {
	return []string{
		"year", "captures", "revisits", "bytes", "saved_bytes", "captures_to_date", "bytes_to_date",
		"pages", "images", "pdf", "audio_video", "other",
		"files_added", "bytes_added", "nominations", "contracts", "runs",
	}
}

// Year is the figures of one year, by column.
type Year map[string]int64

// Years gives each year in which anything was captured or done, the first one first.
func (d *Desk) Years(ctx context.Context) (_ []Year, err error) {
	defer fault.Wrap(&err, "work out the yearly figures")
	figures, err := d.Archive.Figures(ctx)
	if err != nil {
		return nil, err
	}
	years := map[int]Year{}
	add := func(year int, amounts Year) {
		if years[year] == nil {
			years[year] = Year{"year": int64(year)}
		}
		for column, n := range amounts {
			years[year][column] += n
		}
	}
	for year, types := range figures.ByYear {
		for mediaType, s := range types {
			add(year, Year{
				"captures": s.Captures, "revisits": s.Revisits, "bytes": s.Bytes, "saved_bytes": s.Saved,
				columnOf(mediaType): s.Captures,
			})
		}
	}
	for _, month := range figures.Growth {
		add(month.Month.Year(), Year{"files_added": month.Files, "bytes_added": month.Bytes})
	}
	work, err := db.New(d.Pool).WorkByYear(ctx)
	for _, w := range work {
		add(int(w.Year), Year{"nominations": w.Nominations, "contracts": w.Contracts, "runs": w.Runs})
	}
	var captures, bytes int64
	return postgres.Map(slices.Sorted(maps.Keys(years)), func(year int) Year {
		y := years[year]
		captures, bytes = captures+y["captures"], bytes+y["bytes"]
		y["captures_to_date"], y["bytes_to_date"] = captures, bytes
		return y
	}), err
}

func columnOf(mediaType string) string {
	switch family, _, _ := strings.Cut(mediaType, "/"); {
	case mediaType == "text/html", mediaType == "application/xhtml+xml":
		return "pages"
	case family == "image":
		return "images"
	case mediaType == "application/pdf":
		return "pdf"
	case family == "audio", family == "video":
		return "audio_video"
	}
	return "other"
}

// WriteYears writes Years as a table, under the headings that name gives the columns.
func (d *Desk) WriteYears(
	ctx context.Context, w io.Writer, o sheet.WriteOptions, name func(column string) string,
) error {
	years, err := d.Years(ctx)
	if err != nil {
		return err
	}
	o.Numbers = true
	table, err := sheet.NewWriter(w, postgres.Map(YearColumns(), name), o)
	for i := 0; err == nil && i < len(years); i++ {
		err = table.Write(postgres.Map(YearColumns(), func(column string) string {
			return strconv.FormatInt(years[i][column], 10)
		}))
	}
	if err != nil {
		return err
	}
	return table.Close()
}
