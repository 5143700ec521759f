package reach

import (
	"net"
	"net/netip"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func mustParse(t *testing.T, list ...string) Guard {
	t.Helper()
	g, err := Parse(list)
	require.NoError(t, err)
	return g
}

func allows(g Guard, addr string) bool {
	return g.Allows(netip.AddrPortFrom(netip.MustParseAddr(addr), 80))
}

func TestPublicAllowsOnlyThePublicInternet(t *testing.T) {
	t.Parallel()
	g := mustParse(t, Public)
	for _, addr := range []string{
		"1.2.3.4", "100.128.0.1", "172.32.0.1", "2a00:1::1",
		"::ffff:1.2.3.4", "64:ff9b::1.2.3.4", "2002:102:304::1",
	} {
		assert.True(t, allows(g, addr), addr)
	}
	for _, addr := range []string{
		"0.0.0.0", "0.1.2.3", "10.0.0.1", "100.64.0.1", "127.0.0.1", "169.254.1.1", "172.16.0.1",
		"192.0.0.8", "192.168.1.1", "198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255",
		"::", "::1", "::10.0.0.1", "fc00::1", "fe80::1%eth0", "fec0::1", "ff02::1", "2001::1",
		"2001:db8::1%eth0", "64:ff9b:1::1", "::ffff:0:10.0.0.1",
	} {
		assert.False(t, allows(g, addr), addr)
	}
}

func TestAnIPv4AddressIsJudgedAlikeInEveryIPv6Form(t *testing.T) {
	t.Parallel()
	g := mustParse(t, Public)
	rapid.Check(t, func(t *rapid.T) {
		b := [4]byte(rapid.SliceOfN(rapid.Byte(), 4, 4).Draw(t, "address"))
		v4 := netip.AddrFrom4(b).String()
		sixToFour := netip.AddrFrom16([16]byte{0x20, 2, b[0], b[1], b[2], b[3]}).String()
		for _, form := range []string{"::ffff:" + v4, "64:ff9b::" + v4, sixToFour} {
			assert.Equal(t, allows(g, v4), allows(g, form), form)
		}
	})
}

func TestRangesAndAddressesAllowNothingElse(t *testing.T) {
	t.Parallel()
	g := mustParse(t, "10.1.2.3/16", " fd00::1 ", "::ffff:192.168.0.0/112")
	for _, addr := range []string{"10.1.9.9", "::ffff:10.1.9.9", "fd00::1", "192.168.7.7"} {
		assert.True(t, allows(g, addr), addr)
	}
	for _, addr := range []string{"10.2.0.1", "fd00::2", "1.2.3.4"} {
		assert.False(t, allows(g, addr), addr)
	}
	assert.False(t, allows(Guard{}, "1.2.3.4"))
}

func TestParseNamesTheBadItem(t *testing.T) {
	t.Parallel()
	for _, item := range []string{"", "private", "10.0.0.0/33", "example.cz"} {
		_, err := Parse([]string{Public, item})
		assert.ErrorContains(t, err, strconv.Quote(item))
	}
}

func TestNamesAreNotResolvedWhenOnlyLoopbackIsAllowed(t *testing.T) {
	t.Parallel()
	loopback := mustParse(t, "127.0.0.0/8", "::1").With(netip.MustParseAddrPort("127.0.0.1:80"))
	_, err := loopback.targets("example.invalid:80")
	require.ErrorIs(t, err, ErrRefused)

	for _, wider := range []string{Public, "10.0.0.0/8", "127.0.0.0/7", "::1/127"} {
		targets, err := mustParse(t, wider).targets("example.invalid:80")
		require.NoError(t, err, wider)
		assert.Equal(t, []string{"example.invalid:80"}, targets)
	}
}

func TestWithAllowsOnePortUnderEveryLocalName(t *testing.T) {
	t.Parallel()
	allowed, other := listen(t), listen(t)
	g := Guard{}.With(allowed)

	for _, host := range []string{"127.0.0.1", "localhost", "obec.localhost", "A.B.Localhost."} {
		dial := func(to netip.AddrPort) (net.Conn, error) {
			port := strconv.Itoa(int(to.Port()))
			return g.DialContext(t.Context(), "tcp", net.JoinHostPort(host, port))
		}
		conn, err := dial(allowed)
		require.NoError(t, err, host)
		require.NoError(t, conn.Close())

		_, err = dial(other)
		require.ErrorIs(t, err, ErrRefused, host)
	}
}

func listen(t *testing.T) netip.AddrPort {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, listener.Close()) })
	return netip.MustParseAddrPort(listener.Addr().String())
}
