package main

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/system/reach"
	"github.com/waadmin/waadmin/internal/weburl"
)

// crawlFlags are the settings of a crawl, for every command that defines one.
type crawlFlags struct {
	Engine crawl.Engine `default:"native" enum:"native,mixed,browser,heritrix,browsertrix" help:"One of ${enum}."`
	Robots crawl.Robots `default:"obey" enum:"obey,ignore" help:"Obey or ignore robots.txt."`

	Scope weburl.ScopeKind `default:"prefix" enum:"page,prefix,host,domain" help:"One of ${enum}."`

	MaxHops      int           `default:"20" help:"How many links away from a seed to go."`
	MaxDocuments int64         `default:"10000" help:"The most documents to take for a seed."`
	MaxBytes     int64         `help:"The most bytes to take for a seed (default: no limit)."`
	Delay        time.Duration `default:"1s" help:"The pause between requests to one host."`
}

func (f crawlFlags) settings() (crawl.Settings, error) {
	settings := crawl.DefaultSettings()
	settings.MaxHops = f.MaxHops
	settings.MaxDocuments = f.MaxDocuments
	settings.MaxBytes = f.MaxBytes
	settings.Delay = f.Delay
	settings.Robots = f.Robots
	settings.Engine = f.Engine
	return settings, settings.Check()
}

// presetFlags are what a harvest takes from its preset, for a crawl that has none.
type presetFlags struct {
	MaxTime      time.Duration `help:"The longest to crawl a seed (default: no limit)."`
	MaxFileBytes int64         `default:"100000000" help:"Where a single reply is cut off."`
	ExtraHops    int           `help:"How many links to follow beyond the scope."`
	Include      []string      `sep:"none" placeholder:"RULE" help:"Take these addresses into the scope."`
	Exclude      []string      `sep:"none" placeholder:"RULE" help:"Never request these addresses."`
	Keyword      []string      `placeholder:"WORD" help:"Take an outside link whose address or text holds it."`
	SameServer   bool          `help:"Take each linked host that has the seed's IP address."`
	PerAddress   int           `placeholder:"N" help:"The most requests at once to one IP address (default: 8)."`
	Bandwidth    int64         `help:"The most bytes a second (default: no limit)."`
	Contact      string        `placeholder:"URL" help:"The library's page for webmasters, for the User-Agent."`
	BlockAdverts bool          `help:"Never request the hosts of advertising networks."`

	Tabs          int           `placeholder:"N" help:"How many pages a browser has open at once (default: 4)."`
	PageTime      time.Duration `placeholder:"TIME" help:"How long a page may take to load in a browser (default: 30s)."`
	BehaviourTime time.Duration `placeholder:"TIME" help:"How long each behaviour may take on a page (default: 30s)."`
	Without       []string      `enum:"consent,scroll,more,tabs,images,media" placeholder:"NAME" help:"Turn behaviours off: ${enum}."`
}

func (f presetFlags) over(s crawl.Settings) (crawl.Settings, error) {
	s.MaxTime, s.MaxFileBytes = f.MaxTime, f.MaxFileBytes
	s.ExtraHops, s.Keywords, s.SameServer = f.ExtraHops, f.Keyword, f.SameServer
	s.Include, s.Exclude = f.Include, f.Exclude
	s.PerAddress, s.Bandwidth, s.Contact = f.PerAddress, f.Bandwidth, f.Contact
	s.BlockAdverts = f.BlockAdverts
	s.Browsing = crawl.Browsing{
		Tabs: f.Tabs, PageTime: f.PageTime, BehaviourTime: f.BehaviourTime, Without: f.Without,
	}
	return s, s.Check()
}

// reachFlags say which servers may be called, and under what name.
type reachFlags struct {
	Reach     []string `default:"public" placeholder:"public|CIDR" help:"What may be dialled: public, and CIDR ranges."`
	UserAgent string   `help:"The crawler's User-Agent. Put the library's contact page in it."`
}

func (f reachFlags) guard() (reach.Guard, error) {
	if strings.ContainsFunc(f.UserAgent, unicode.IsControl) {
		return reach.Guard{}, errors.New("--user-agent cannot hold control characters")
	}
	guard, err := reach.Parse(f.Reach)
	if err != nil {
		return reach.Guard{}, fmt.Errorf("--reach: %w", err)
	}
	return guard, nil
}
