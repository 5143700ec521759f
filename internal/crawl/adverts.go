package crawl

import (
	"slices"
	"strings"
)

// advertHosts are the larger advertising networks. None serves a site's own content.
var advertHosts = strings.Fields(`
	2mdn.net 3lift.com adform.net adnxs.com adocean.pl adroll.com adsafeprotected.com adsrvr.org
	advertising.com amazon-adsystem.com bbelements.com bidswitch.net casalemedia.com criteo.com
	criteo.net doubleclick.net doubleverify.com etargetnet.com googleadservices.com
	googlesyndication.com googletagservices.com imedia.cz indexww.com mgid.com moatads.com
	openx.net outbrain.com performax.cz pubmatic.com revcontent.com rtbhouse.com
	rubiconproject.com serving-sys.com sharethrough.com smartadserver.com ssp.seznam.cz
	taboola.com teads.tv yieldlab.net`)

// Excluded gives all the rules of what is never requested.
func (s Settings) Excluded() []string {
	if s.BlockAdverts {
		return slices.Concat(s.Exclude, advertHosts)
	}
	return s.Exclude
}
