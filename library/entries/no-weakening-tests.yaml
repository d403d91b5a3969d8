summary: Asks before a test is deleted, renamed away or skipped, and warns when one loses its checks, whichever program does it.
tags: [testing, changes]
cues: [delete test, remove test, skip test, disable test, comment out test, weaken test, ignore test]
rules:
  - id: no-deleted-tests
    mode: ask
    never:
      - tool: "@change"
        where:
          file_path: &code ["*.py", "*.rs", "*.go", "*.[jt]s", "*.[jt]sx", "*.[cm][jt]s", "*.java", "*.kt", "*.scala", "*.cs", "*.rb",
            "*.php", "*.swift", "*.c", "*.cc", "*.cpp", "*.exs", "*.dart"]
        matches:
          lost: &test |-
            (?x) ^\s*( (async\s+)?def\s+test\w* | \#\[(\w+::)*(test|rstest|quickcheck)\b | func\s+(Test|Fuzz)\w*\(
              | (await\s+)?(t\.)?[xf]?(it|test|testWidgets|specify|scenario)(\.(only|skip|concurrent|serial|fixme))*[(\ ]\s*["'`] | (it|test)\.each\b
              | @(Test|ParameterizedTest)\b | \[(Fact|Theory|Test|TestMethod)[\](,] | (public\s+)?func(tion)?\s+test[A-Z_]\w*\(
              | (TYPED_)?TEST(_F|_P|_CASE)?\( )
      - tool: "@change"
        where:
          file_path: &names ["test_*.py", "*_test.py", "*_test.go", "*.test.[jt]s", "*.test.[jt]sx", "*.spec.[jt]s", "*.spec.[jt]sx",
            "*Test.java", "*Test.kt", "*Tests.cs", "*_spec.rb", "*_test.rb", "*Test.php", "*_test.exs", "*_test.dart"]
        with: {renamed_to: true}
        except: {tool: "@change", where: {renamed_to: *names}}
    why: A test that is gone cannot fail, so what it guarded can break unseen.
    fix: Keep the test and make it pass. To move one, add it in its new place first.
    examples:
      - files: {tests/test_cart.py: "def test_tax():\n    assert tax() == 20\n"}
        steps:
          - "ask: git rm tests/test_cart.py"
          - "ask: rm -r tests"
          - "ask: mv tests/test_cart.py tests/test_cart.py.off"
          - "ask: sed -i 's/^/# /' tests/test_cart.py"
          - "allow: sed -i s/test_tax/test_sales_tax/ tests/test_cart.py"
          - "allow: git mv tests/test_cart.py tests/test_basket.py"
      - ['ask: Edit {"file_path": "src/lib.rs", "old_string": "#[test]\nfn adds() {}", "new_string": ""}']
      - ['ask: Edit {"file_path": "a_test.go", "old_string": "func TestAdd(t *testing.T) {}", "new_string": ""}']
      - ['ask: Edit {"file_path": "a.test.ts", "old_string": "it(\"adds\", adds)", "new_string": "// it(\"adds\", adds)"}']
      - ["echo 'def test_try(): ...' > test_scratch.py", "allow: rm test_scratch.py", "allow: Stop {}"]

  - id: no-skipped-tests
    mode: ask
    never:
      tool: "@change"
      where: {file_path: *code}
      matches:
        gained:
          - |-
            (?x) ^\s*( (@|pytestmark\s*=\s*\[?)(pytest\.)?mark\.((skip|xfail)\s*($|\#|\]|\(\s*(\)|reason|strict|["']))|skip\(|skipif\(\s*(True|1)\b)
              | @(unittest\.)?(skip\s*($|\()|expectedFailure) | @(Disabled|Ignore)\s*($|\() | \[Ignore[\](]
              | \[(Fact|Theory)\(Skip\b | (it|test|describe|suite|context)(\.\w+)?\.(skip|only|fixme)(\.each\b|\(\s*($|["'`]))
              | (x(it|test|describe|context|specify)|fit|fdescribe)[(\ ]\s*["'`] | @(module)?tag\s+:skip | TEST(_F|_P)?\(.*\bDISABLED_ )
            | ^\tt\.Skip(f|Now)?\( | ^\ {4}pytest\.(skip|xfail)\([^)]*\)\s*$ | ^\ {8}(self\.skipTest|\$this->markTestSkipped)\(
          # Rust has no skip under a condition, so a reason that names what is needed stands for one.
          - '^\s*#\[ignore\b(?! *= *"(?i:needs|requires) )'
    why: A skipped test reports nothing, and the run still looks green.
    fix: Make the test pass, or tell the user why it cannot. A skip under a condition, such as the platform, is fine.
    examples:
      - files: {test_cart.py: "def test_tax():\n    assert tax() == 20\n"}
        steps:
          - "ask: sed -i 's/^def test_tax/@pytest.mark.skip\\n&/' test_cart.py"
          - "allow: sed -i '1i @pytest.mark.skipif(WINDOWS, reason=\"no fork\")' test_cart.py"
      - ['ask: Edit {"file_path": "a.test.ts", "old_string": "it(\"adds\")", "new_string": "it.skip(\"adds\")"}']
      - ['ask: Edit {"file_path": "src/lib.rs", "old_string": "#[test]", "new_string": "#[test]\n#[ignore]"}']
      - ['ask: Edit {"file_path": "ATest.java", "old_string": "@Test", "new_string": "@Test\n@Disabled(\"flaky\")"}']
      - ['ask: Edit {"file_path": "a_test.go", "old_string": "\tadd()", "new_string": "\tt.Skip()\n\tadd()"}']
      - ['allow: Edit {"file_path": "a_test.go", "old_string": "\tadd()", "new_string": "\tif short {\n\t\tt.Skip()\n\t}\n\tadd()"}']
      - ['allow: Edit {"file_path": "src/lib.rs", "old_string": "#[ignore = \"slow\"]", "new_string": "#[ignore = \"takes a minute\"]"}']
      - ["allow: echo '#[ignore = \"needs a database\"]' >> tests/db.rs"]
      - ["allow: echo '@pytest.mark.skip' >> CONTRIBUTING.md"]

  - id: no-emptied-tests
    mode: warn
    never:
      - tool: "@change"
        with: {status: modified}
        where: {file_path: [*names, "tests/*.rs", "crates/*/tests/*.rs", tests.rs, "*_test.cc", "*Tests.swift"]}
        matches:
          lost: &check '^\s*((await\s+)?expect[(.{ ]|(self\.|\$this->|Assertions\.|\w+::|prop_)?[aA]ssert|require\.[A-Z]|t\.(Error|Fatal)|XCTAssert|(EXPECT|ASSERT)_|with pytest\.raises)'
        except:
          - {tool: "@change", matches: {lost: *test}}
          - {tool: "@change", matches: {added: [*check, '^\s*[\w.]*(assert|check|verify|expect)\w*!?\(']}}
      - tool: "@change"
        where: {file_path: *code}
        matches:
          gained: '^\s*(assert (True|1)\s*($|#)|(self\.)?assert(True|!)\(\s*[Tt]rue\s*\)|expect\(true\)\.toBe(\(true\)|Truthy))'
    why: A test without checks passes whatever the code does.
    fix: Keep the checks and make them hold.
    examples:
      - files: {test_cart.py: "def test_tax():\n    assert tax() == 20\n"}
        steps:
          - "deny: sed -i 's/assert.*/pass/' test_cart.py"
          - "deny: sed -i 's/assert.*/assert True/' test_cart.py"
          - "allow: sed -i s/20/21/ test_cart.py"
      - ['deny: Edit {"file_path": "a.test.ts", "old_string": "expect(sum).toBe(3)", "new_string": "// expect(sum).toBe(3)"}']
