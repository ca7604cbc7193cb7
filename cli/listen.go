package cli

import (
	"fmt"
	"net"
)

func listen(address string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return nil, usage(fmt.Errorf("--listen: %q is not HOST:PORT or :PORT", address))
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w: choose another address with --listen", err)
	}
	return listener, nil
}

// sshLine returns the command that reaches a listener. The user and the host key's alias may be empty.
func sshLine(bound *net.TCPAddr, user, alias string) string {
	target := bound.IP.String()
	if bound.IP.IsUnspecified() {
		target = reachableAddress(networkCards())
	}
	if user != "" {
		target = user + "@" + target
	}
	option := ""
	if alias != "" {
		option = "-o HostKeyAlias=" + alias + " "
	}
	return fmt.Sprintf("ssh %s-p %d %s", option, bound.Port, target)
}

// networkCard is one address of one of this machine's interfaces.
type networkCard struct {
	flags net.Flags
	ip    net.IP
}

func networkCards() (cards []networkCard) {
	interfaces, _ := net.Interfaces()
	for _, i := range interfaces {
		addresses, _ := i.Addrs()
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok {
				cards = append(cards, networkCard{i.Flags, network.IP})
			}
		}
	}
	return cards
}

// reachableAddress returns the first IPv4 address that others could reach this machine at.
// WSL2 puts one that looks as if they could on the loopback interface.
func reachableAddress(cards []networkCard) string {
	for _, card := range cards {
		leadsOut := card.flags&net.FlagRunning != 0 && card.flags&net.FlagLoopback == 0
		if leadsOut && card.ip.To4() != nil && card.ip.IsGlobalUnicast() {
			return card.ip.String()
		}
	}
	return "localhost"
}
