package trace

import (
	"fmt"
	"strings"
	"testing"
)

// serviceLog gives about 4 MB of the lines that services and builds print when nothing is wrong.
func serviceLog() string {
	var log strings.Builder
	for i := 0; log.Len() < 4<<20; i++ {
		for _, line := range []string{
			"INFO  [main] org.shelf.Importer: read %d rows from /data/loans/part-00017.csv in 41 ms",
			"DEBUG [pool-2-thread-1] org.shelf.cache.Pool (Pool.java:88) - evicted page %d, 97.50%% full",
			"WARN  [IPC handler 3 on 8020] org.shelf.Sync: retrying desk-4/192.0.2.7:8020, already tried %d time(s)",
			`INFO  [qtp-41] access: 192.0.2.9 "GET /cards/%d?expand=loans HTTP/1.1" 200 5123`,
			"INFO  [main] org.shelf.Scheduler: job_%d started at batch 7 with 4 workers",
			"[info][gc] GC(%d) Pause Young (Normal) (G1 Evacuation Pause) 19M->4M(24M) 0.874ms",
		} {
			fmt.Fprintf(&log, "2026-03-04 09:%02d:%02d,%03d "+line+"\n", i/60%60, i%60, i%1000, i)
		}
	}
	return log.String()
}

func benchmarkScanner(b *testing.B, text string) {
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		for s := NewScanner(strings.NewReader(text)); s.Scan(); {
		}
	}
}

func repeatTo(size int, text string) string { return strings.Repeat(text, size/len(text)+1) }

func BenchmarkLog(b *testing.B) { benchmarkScanner(b, serviceLog()) }

func BenchmarkTraces(b *testing.B) {
	all := fixtures(b)
	for _, name := range []string{"java", "java-dump", "hserr-compiler", "asan", "gdb-throw", "go", "python", "node", "rust"} {
		b.Run(name, func(b *testing.B) { benchmarkScanner(b, repeatTo(4<<20, all[name])) })
	}
}

// BenchmarkHostile shows linear time: each input is read at the same rate at both sizes.
func BenchmarkHostile(b *testing.B) {
	for _, input := range hostileInputs {
		for _, size := range []int{1 << 20, 10 << 20} {
			b.Run(fmt.Sprintf("%s/%dMB", input.name, size>>20), func(b *testing.B) { benchmarkScanner(b, input.make(size)) })
		}
	}
}
