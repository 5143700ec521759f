package demo

import (
	"bytes"
	"context"
	"io"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/postgres"
)

// addHistory takes in what an older crawler would have left of the village's home page,
// in a file whose tail is cut off.
func (f *filler) addHistory(ctx context.Context) error {
	notices := []string{
		"Obec má vlastní stránky. Starosta děkuje hasičům za úklid po povodni.",
		"Začíná oprava kapličky. Sbírka na nový zvon potrvá do konce roku.",
		"Výlov Dolního rybníka se pro nízkou vodu odkládá.",
	}
	const captures = 36
	var file bytes.Buffer
	var encoder warc.Encoder
	for i := range captures + 1 {
		const head = "HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n"
		reply := strings.NewReader(head + "<!DOCTYPE html><title>Lipová Lhotka</title>" +
			"<h1>Obec Lipová Lhotka</h1><p>" + notices[min(i/14, len(notices)-1)])
		_, err := encoder.WriteExchange(&file, warc.Exchange{
			URL: f.url("obec"), At: f.clock.Now().AddDate(-6, 0, i*53), HeadSize: int64(len(head)),
			Response: io.NewSectionReader(reply, 0, reply.Size()),
		})
		if err != nil {
			return err
		}
	}
	file.Truncate(file.Len() - 300)
	operator := f.as(accounts.Operator)
	return postgres.InTurn(
		func() error { return postgres.Done(f.Ingests.Receive(ctx, operator, "obec.warc.gz", &file)) },
		func() error { return f.Ingests.IndexStored(ctx) },
	)
}
