package nodefile

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// UnitLinks names the other units that a unit file or a drop-in is tied to.
type UnitLinks struct {
	After  []string `json:"after,omitempty"`
	Before []string `json:"before,omitempty"`
	// Wants and Requires are started with the unit, which fails without one of Requires.
	Wants    []string `json:"wants,omitempty"`
	Requires []string `json:"requires,omitempty"`
	// Triggers are started later, as a timer's service is.
	Triggers []string `json:"triggers,omitempty"`
	// WantedBy start the unit once it is enabled.
	WantedBy []string `json:"wantedBy,omitempty"`
	// Installs says that [Install] gives `systemctl enable` something to do.
	Installs bool `json:"installs,omitempty"`
}

// The settings that decide a mount's default order.
const (
	networkType   = "Mount.NetworkType"
	networkDevice = "Mount.NetworkDevice"
	mayFail       = "Mount.NoFail"
)

var networkFileSystems = strings.Fields("afs ceph cifs smb3 smbfs sshfs ncpfs ncp nfs nfs4 gfs gfs2 glusterfs pvfs2 ocfs2 lustre davfs")

// link notes what a setting says of other units. systemd skips a word that is no unit's name, and takes the others.
func (p *UnitPart) link(dotted, value string) {
	links, words := p.Links, strings.Fields(value)
	add := func(list *[]string) {
		for _, name := range words {
			if dependency.MatchString(name) && !strings.Contains(name, "%") {
				*list = append(*list, name)
			}
		}
	}
	links.Installs = links.Installs || strings.HasPrefix(dotted, "Install.") && value != ""
	switch dotted {
	case "Unit.After":
		add(&links.After)
	case "Unit.Before":
		add(&links.Before)
	case "Unit.Wants", "Unit.Upholds":
		add(&links.Wants)
	case "Unit.Requires", "Unit.BindsTo":
		add(&links.Requires)
	case "Unit.OnFailure", "Unit.OnSuccess", "Timer.Unit", "Path.Unit", "Socket.Service", "Service.Sockets":
		add(&links.Triggers)
	case "Install.WantedBy", "Install.RequiredBy", "Install.UpheldBy":
		add(&links.WantedBy)
	case "Unit.RequiresMountsFor":
		for _, place := range words {
			mounts := mountsOf(place)
			links.After, links.Wants = append(links.After, mounts...), append(links.Wants, mounts...)
		}
	case "Unit.DefaultDependencies":
		p.Settings[dotted] = strconv.FormatBool(!slices.Contains(falseWords, strings.ToLower(value)))
	case "Mount.Type":
		p.Settings[networkType] = strconv.FormatBool(slices.Contains(networkFileSystems, strings.TrimPrefix(value, "fuse.")))
	case "Mount.Options":
		options := strings.Split(value, ",")
		p.Settings[networkDevice], p.Settings[mayFail] = strconv.FormatBool(slices.Contains(options, "_netdev")), strconv.FormatBool(slices.Contains(options, "nofail"))
	}
}

// mountsOf names the mount units that a path would lie on, if they exist.
func mountsOf(place string) (units []string) {
	const deepest = 16
	if strings.Count(place, "/") > deepest {
		return nil
	}
	for place = path.Clean(place); path.IsAbs(place) && place != "/"; place = path.Dir(place) {
		units = append(units, escapePath(place)+".mount")
	}
	return units
}
