//go:build unix

package mcpclient

import (
	"os/exec"
	"syscall"
)

func shellCommand(line string) *exec.Cmd { return exec.Command("/bin/sh", "-c", line) }

// family is a command and everything that it starts: a process group.
type family struct{ group int }

func startFamily(command *exec.Cmd) (*family, error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		return nil, err
	}
	return &family{command.Process.Pid}, nil
}

// A signal fails only when the group has already gone.
func (f *family) askToEnd() { _ = syscall.Kill(-f.group, syscall.SIGTERM) }
func (f *family) kill()     { _ = syscall.Kill(-f.group, syscall.SIGKILL) }
