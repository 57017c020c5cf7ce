# The runner has flightgate and git on its PATH. KUBECONFIG is a CI/CD variable of type File.
# The folder machineconfigs holds the MachineConfigs of the branch or merge request.
preflight:
  stage: test
  variables:
    GIT_DEPTH: "0"
  script:
    # Outside a merge request, the change is the last commit.
    - flightgate pre -f machineconfigs --since "${CI_MERGE_REQUEST_DIFF_BASE_SHA:-HEAD^}" --diff --junit junit_pre.xml --json pre.json --html pre.html
  artifacts:
    when: always
    reports:
      junit: junit_pre.xml
    paths: [pre.json, pre.html]

# Your rollout goes in the stage `deploy`, which runs only after a go.

postflight:
  stage: .post
  timeout: 5h
  script:
    - flightgate post --pool worker --baseline pre.json --wait --deadline 4h --junit junit_post.xml --html post.html
  artifacts:
    when: always
    reports:
      junit: junit_post.xml
    paths: [post.html]
