package harvests

import (
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// TypedBrowsing is crawl.Browsing as a curator fills it in. What is empty takes the default.
type TypedBrowsing struct {
	Tabs             string `form:"tabs"`
	PageSeconds      string `form:"page_seconds"`
	BehaviourSeconds string `form:"behaviour_seconds"`
	// Without are the built-in behaviours that are turned off.
	Without []string `form:"without"`
}

func typedBrowsingOf(b crawl.Browsing) TypedBrowsing {
	b = b.Filled()
	return TypedBrowsing{
		Tabs: limitText(b.Tabs, 1), PageSeconds: limitText(b.PageTime, float64(time.Second)),
		BehaviourSeconds: limitText(b.BehaviourTime, float64(time.Second)), Without: b.Without,
	}
}

func (in TypedBrowsing) read(problems fault.Invalid) crawl.Browsing {
	seconds := func(name, text string) time.Duration {
		amount := readAmount(problems, name, text, float64(time.Second), 1, 3600)
		return time.Duration(postgres.Value(amount))
	}
	return crawl.Browsing{
		Tabs:          int(postgres.Value(readAmount(problems, "tabs", in.Tabs, 1, 1, 32))),
		PageTime:      seconds("page_seconds", in.PageSeconds),
		BehaviourTime: seconds("behaviour_seconds", in.BehaviourSeconds),
		Without: slices.DeleteFunc(crawl.BuiltIns(), func(name string) bool {
			return !slices.Contains(in.Without, name)
		}),
	}
}

func (in TypedBrowsing) fields() audit.Fields {
	return audit.Fields{
		{"tabs", in.Tabs},
		{"page_seconds", in.PageSeconds},
		{"behaviour_seconds", in.BehaviourSeconds},
		{"without", strings.Join(in.Without, "\n")},
	}
}
