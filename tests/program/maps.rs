//! Tests of the `map` command, and of the forces that `import` makes on a map.

use super::Sandbox;

fn with_tables() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("new war");
    sandbox.write(
        "towns.csv",
        "Name,X,Y,Owner\nAlpha,0,0,Red\nBeta,10,0,Blue\n",
    );
    sandbox.write("roads.csv", "From,To,Hours\nAlpha,Beta,4\nBeta,Alpha,12\n");
    sandbox
}

#[test]
fn tables_go_in_in_any_order_and_only_once_and_a_roster_then_makes_forces() {
    let sandbox = with_tables();
    assert_eq!(
        sandbox.run("map war roads.csv towns.csv"),
        "Imported 2 places, 1 route and 2 sides\n"
    );
    let saved = sandbox.read("war.campaign");
    sandbox.run("map war towns.csv roads.csv");
    assert_eq!(sandbox.read("war.campaign"), saved);

    sandbox.write(
        "army.csv",
        "Side,Corps,Unit,Men,Player,Place\nred,First,Foot,500,Ann,beta\n",
    );
    sandbox.run("import war army.csv");
    let shown = sandbox.json("show war");
    assert_eq!(shown["sides"].as_array().unwrap().len(), 2);
    assert_eq!(
        [
            &shown["routes"][0]["days"],
            &shown["routes"][0]["days_back"]
        ],
        [0.5, 1.5]
    );
    let force = &shown["forces"][0];
    assert_eq!(
        ["name", "side", "player", "place"].map(|key| &force[key]),
        ["First", "Red", "Ann", "Beta"]
    );
}

#[test]
fn a_fault_in_any_file_imports_nothing_and_says_how_to_mend_it() {
    let sandbox = with_tables();
    sandbox.write(
        "ways.csv",
        "Here,There,Distance,Going\nAlpha,Beta,14,causeway\n",
    );
    let saved = sandbox.read("war.campaign");

    let mut command = "map war towns.csv ways.csv".to_owned();
    for (error, mend) in [
        ("ways.csv", " --column from=Here --column to=There"),
        ("have no unit; add --column", " --column km=Distance"),
        ("ways.csv: line 2: “causeway”", " --read causeway=track"),
    ] {
        sandbox.refuses(&command, error);
        assert_eq!(sandbox.read("war.campaign"), saved);
        command += mend;
    }
    sandbox.run(&command);
    assert_eq!(sandbox.json("show war")["routes"][0]["going"], "track");
}
