package trace

import "strings"

// readLockLine reads what a thread dump prints between frames:
//
//	at org.x.Pool.evict(Pool.java:88)
//	- locked <0x000000069ec3f600> (a org.x.Pool)
func readLockLine(r *reader) bool {
	return r.anyOf("locked", "waiting", "parking", "blocked", "eliminated") && r.keep("java")
}

// readThreadState reads the line under a thread's header, which looks like an exception's name:
//
//	java.lang.Thread.State: RUNNABLE
func readThreadState(r *reader) bool {
	if !r.within("java", adjacent+2) || r.stack.started || r.stack.Relation != OtherThread {
		r.javaThread("")
	}
	r.extend()
	return true
}

// readJavaThread reads a thread's header in a dump by jstack, ThreadMXBean or a signal:
//
//	"main" #1 prio=5 os_prio=0 tid=0x00007f4130017f70 nid=0x45df runnable
//	"worker-1" Id=12 BLOCKED on org.x.Pool@4a574795 owned by "worker-2" Id=13
//	"worker-1":
func readJavaThread(r *reader) bool {
	name, ok := r.seek(`"`, 300)
	if !ok || r.previousWord() == "by" {
		return false
	}
	if !r.sees(` #\d prio=`, ` #\d daemon `, ` #\d [`, " daemon ", " prio=", " os_prio=", " Id=", " id=", " tid=", " virtual") &&
		(!r.sees(": at ", ": waiting to lock ") || !r.within("java", nearby)) {
		return false
	}
	r.javaThread(name)
	return true
}

// readPlainJavaThread reads a thread's header in the file that jcmd Thread.dump_to_file writes:
//
//	#21 "worker" virtual
func readPlainJavaThread(r *reader) bool {
	name, ok := r.seek(`"`, 300)
	r.phrase(" virtual")
	if next := r.cursor; !ok || !next.space() || !next.javaCall(&Frame{}, false) {
		return false
	}
	r.javaThread(name)
	return true
}

// readNumberedJavaThread reads a thread's header as Hadoop and HBase dump it:
//
//	Thread 41 (IPC Server handler 3):
//	  State: WAITING
func readNumberedJavaThread(r *reader) bool {
	name, ok := r.seek("): State: ", 300)
	if ok {
		r.javaThread(name)
	}
	return ok
}

func (r *reader) javaThread(name string) {
	r.endMessage(r.start)
	r.dropLead()
	if !r.within("java", nearby) || r.Kind != "" || r.stack.Relation != OtherThread {
		r.begin("java", "")
		r.needsStack = true
	}
	r.section(OtherThread)
	r.stack.Thread = squeeze(name)
}

// readThreadDump reads the line that opens a dump:
//
//	Full thread dump OpenJDK 64-Bit Server VM (17.0.15+6 mixed mode, sharing):
func readThreadDump(r *reader) bool {
	r.begin("java", "")
	r.needsStack, r.stack.Relation = true, OtherThread
	if _, version, ok := strings.Cut(r.restOfLine(), "VM ("); ok {
		// Up to JDK 8 this is HotSpot's own version, such as 25.351-b10.
		if version, _, _ = strings.Cut(version, " "); !strings.Contains(version, "-b") {
			r.Runtime.Version = version
		}
	}
	return true
}
