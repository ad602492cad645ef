package triage

// haltLines are what build tools and CI servers print when some tests never ran to their end. Beside other
// failures each is one of its own, or else known ones would excuse the whole run.
var haltLines = [...]string{
	"There was a timeout*in the fork",                   // Surefire
	"COMPILATION ERROR :",                               // Maven
	"Compilation failed; see the compiler",              // Gradle
	"Gradle Test Executor*with non-zero exit value 137", // Gradle, when the kernel kills a worker
	"Timeout has been exceeded",                         // Gradle and Jenkins
	"Build timed out (after",                            // Jenkins
	"has exceeded the maximum execution time",           // GitHub Actions
	"##[error]The operation was canceled",               // GitHub Actions
	"##[error]The action*has timed out",                 // GitHub Actions
	"Job failed: execution took longer than",            // GitLab
	"FAIL*[build failed]",                               // go test
	"FAIL*[setup failed]",                               // go test
	"Interrupted: * during collection",                  // pytest
}
