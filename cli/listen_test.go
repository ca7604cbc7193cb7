package cli

import (
	"net"
	"testing"
)

func TestAddressOnTheLoopbackInterfaceIsNeverShown(t *testing.T) {
	wsl := []networkCard{
		{net.FlagRunning | net.FlagLoopback, net.ParseIP("127.0.0.1")},
		{net.FlagRunning | net.FlagLoopback, net.ParseIP("192.0.2.254")},
		{0, net.ParseIP("192.0.2.7")},
		{net.FlagRunning, net.ParseIP("192.0.2.1")},
	}
	if got := reachableAddress(wsl); got != "192.0.2.1" {
		t.Errorf("got %s", got)
	}
}
