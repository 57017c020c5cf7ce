// Command flightgate checks an OpenShift cluster before and after an upgrade or a MachineConfig rollout.
package main

import "example.com/flightgate/cmd"

func main() { cmd.Main() }
