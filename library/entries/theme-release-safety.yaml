summary: Tested, reviewed and planned changes, with a question before production or a release.
tags: [release, bundle]
include: [tests-before-push, no-force-push, no-push-to-main, plan-before-apply, ask-before-prod-targets, ask-before-publishing]
