package site

import "strings"

// claims knows who has each path of the site. It ignores case, as some hosts and disks do.
type claims struct {
	files, folders map[string]string
}

func newClaims(size int) *claims {
	return &claims{make(map[string]string, size), make(map[string]string, size/2)}
}

// claim gives a file's path to an owner, or returns the owner who is in the way.
func (c *claims) claim(path, owner string) string {
	path = strings.ToLower(path)
	if other := c.files[path]; other != "" {
		return other
	}
	if other := c.folders[path]; other != "" {
		return other
	}
	var fresh []string
	for folder := path; strings.Contains(folder, "/"); {
		if folder = folder[:strings.LastIndexByte(folder, '/')]; c.folders[folder] != "" {
			break
		}
		if other := c.files[folder]; other != "" {
			return other
		}
		fresh = append(fresh, folder)
	}
	for _, folder := range fresh {
		c.folders[folder] = owner
	}
	c.files[path] = owner
	return ""
}
