module example.org/sitegate

go 1.26.0

require example.com/flightgate v0.0.0

// The path of your clone of flightgate. Then run `go mod tidy`.
replace example.com/flightgate => ../../..
