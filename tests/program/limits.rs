//! Tests that input past each documented limit is refused, with a message that names the limit.

use std::fs::File;

use super::Sandbox;

#[test]
fn a_file_that_is_too_large_is_refused_unread() {
    let sandbox = Sandbox::new();

    // The file is one byte over 1,024 MB.
    File::create(sandbox.path("huge"))
        .unwrap()
        .set_len((1 << 30) + 1)
        .unwrap();
    sandbox.refuses("check huge", "larger than the limit of 1024 MB");
    sandbox.refuses("list huge", "larger than the limit of 20 MB");
}

#[test]
fn a_table_or_a_roster_past_its_limit_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("new war.campaign");
    sandbox.write(
        "long.csv",
        &format!("Name,Strength\n{}", "A,1\n".repeat(50_001)),
    );
    sandbox.refuses("import war.campaign long.csv", "limit of 50000 rows");
    sandbox.write(
        "wide.csv",
        &format!("Name,Strength{}\nA,1\n", ",x".repeat(600_000)),
    );
    sandbox.refuses(
        "import war.campaign wide.csv",
        "line 1: it is longer than the limit of 1 MB",
    );
    sandbox.write(
        "wide.json",
        &format!("{{\"roster\":[{}0]}}", "0,".repeat(500_000)),
    );
    sandbox.refuses("list wide.json", "limit of 500000 elements");
    let pairs = "[4,50],".repeat(1_000_000);
    sandbox.write(
        "coast.geojson",
        &format!("{{\"type\":\"LineString\",\"coordinates\":[{pairs}[4,51]]}}"),
    );
    sandbox.refuses("map war.campaign coast.geojson", "limit of 1000000 pairs");
    sandbox.write("deep.ros", &format!("<roster>{}", "<force>".repeat(101)));
    sandbox.refuses("list deep.ros", "nested deeper than the limit of 100");
}

#[test]
fn a_campaign_that_claims_too_many_days_or_units_is_damaged_at_that_line() {
    let sandbox = Sandbox::new();
    sandbox.run("new war.campaign --start 1806-10-10");
    let header = sandbox.read("war.campaign");
    for (entry, limit) in [
        (
            r#"{"on":"9000-01-01","fact":{"advance":{"days":1}}}"#,
            "line 2 is damaged",
        ),
        (
            r#"{"on":"1806-10-10","fact":{"add":{"sides":[{"id":4000000000,"name":"Red"}]}}}"#,
            "limit of 100000",
        ),
    ] {
        sandbox.write(
            "war.campaign",
            &format!("{header}{{\"n\":1,\"act\":{{\"enter\":{entry}}}}}\n"),
        );
        sandbox.refuses("check war.campaign --accept copy", limit);
    }
}

#[test]
fn too_many_runs_days_or_dice_are_bad_usage() {
    let sandbox = Sandbox::new();

    // Each asks for more than its limit, and exit code 2 means bad usage.
    for arguments in [
        "playtest a b --runs 100001",
        "advance a --days 3661",
        "new a --sample simulated --units 50000 --days 36525",
        "odds fire --weapon rifle --range 6 --figures 121",
        "odds personal --enemies 13",
    ] {
        sandbox.exits(2, arguments);
    }
}
