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

// sshLine returns the command that reaches a listener.
func sshLine(bound *net.TCPAddr, user string) string {
	target := bound.IP.String()
	if bound.IP.IsUnspecified() {
		target = ownAddress()
	}
	if user != "" {
		target = user + "@" + target
	}
	return fmt.Sprintf("ssh -p %d %s", bound.Port, target)
}

// ownAddress returns the first IPv4 address that others could reach this machine at.
func ownAddress() string {
	interfaces, _ := net.Interfaces()
	for _, i := range interfaces {
		addresses, _ := i.Addrs()
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok && i.Flags&net.FlagRunning != 0 && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
				return network.IP.String()
			}
		}
	}
	return "localhost"
}
