use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use skeg_image::{Error, Name, Packed, Reach, Recipe};

use crate::fixture::{Bench, assert_fails, read};

fn recipe(bench: &Bench, executable: &str, additions: &[&str]) -> Recipe {
    Recipe {
        user: 0,
        executable: executable.into(),
        arguments: vec!["--flag".to_owned()],
        additions: additions.iter().map(|it| it.parse().unwrap()).collect(),
        folder: bench.path("project"),
        reach: Reach::of_project(&bench.path("project"), [], None),
    }
}

fn pack(bench: &Bench, recipe: &Recipe) -> Result<Packed, Error> {
    bench.store.pack(&Name::tag("packed").unwrap(), recipe)
}

async fn root(bench: &Bench) -> PathBuf {
    bench.provide(bench.request("packed")).await.unwrap().layers.remove(0)
}

/// With the compiler that links the tests themselves.
fn compile(bench: &Bench, output: &str, source: &str, flags: &str) {
    bench.write("project/source.c", source);
    fs::create_dir_all(bench.path("project").join(output).parent().unwrap()).unwrap();
    let mut command = Command::new("cc");
    command.args(["source.c", "-o", output]).args(flags.split_whitespace()).current_dir(bench.path("project"));
    assert!(command.status().unwrap().success());
}

fn has_file(root: &Path, prefix: &str) -> bool {
    walkdir::WalkDir::new(root).into_iter().any(|it| it.unwrap().file_name().to_str().unwrap().starts_with(prefix))
}

#[tokio::test]
async fn libraries_are_found_as_the_loader_finds_them() {
    let bench = Bench::new();
    compile(&bench, "lib/libinner.so", "int inner() { return 0; }", "-shared -fPIC");
    compile(&bench, "lib/libouter.so", "int inner(); int outer() { return inner(); }", "-shared -fPIC -Llib -linner");
    let link = |tags| {
        let flags = format!("-Llib -louter -Wl,-rpath-link,lib,-rpath,$ORIGIN/../lib,--{tags}-new-dtags");
        compile(&bench, "bin/main", "int outer(); int main() { return outer(); }", &flags);
    };
    // A RUNPATH is not searched for the needs of a library, and an RPATH is.
    link("enable");
    assert_fails(pack(&bench, &recipe(&bench, "bin/main", &[])), "it needs libinner.so");
    link("disable");
    pack(&bench, &recipe(&bench, "bin/main", &[])).unwrap();
    let (image, root) = (bench.provide(bench.request("packed")).await.unwrap(), root(&bench).await);
    assert_eq!([&image.entrypoint[0], &image.command[0], &image.working_folder], ["/app/bin/main", "--flag", "/app"]);
    assert!(
        ["app/lib/libouter.so", "app/lib/libinner.so", "etc/passwd", "tmp"].iter().all(|it| root.join(it).exists())
    );
    assert!(has_file(&root, "ld-") && !has_file(&root, "source.c"));
}

#[tokio::test]
async fn added_folders_bring_what_their_plugins_load() {
    let bench = Bench::new();
    compile(&bench, "lib/libneeded.so", "int needed() { return 0; }", "-shared -fPIC");
    let plugin = "int needed(); int plugin() { return needed(); }";
    compile(&bench, "site/a.so", plugin, "-shared -fPIC -Llib -lneeded -Wl,-rpath,$ORIGIN/../lib");
    bench.write("project/site/page.html", "page");
    bench.write("project/notes.txt", "notes");
    symlink("page.html", bench.path("project/site/index.html")).unwrap();
    bench.script("project/run", "true");
    let recipe = recipe(&bench, "./run", &["site:/srv/www", "notes.txt:/etc/", "notes.txt:/etc/passwd"]);
    assert_eq!(pack(&bench, &recipe).unwrap().warnings, [""; 0]);
    let root = root(&bench).await;
    assert_eq!(
        [read(&root, "srv/www/page.html"), read(&root, "etc/notes.txt"), read(&root, "etc/passwd")],
        ["page", "notes", "notes"]
    );
    assert_eq!(root.join("srv/www/index.html").read_link().unwrap(), Path::new("/srv/www/page.html"));
    assert!(root.join("srv/lib/libneeded.so").is_file() && root.join("bin/sh").symlink_metadata().is_ok());

    fs::remove_file(bench.path("project/lib/libneeded.so")).unwrap();
    assert!(pack(&bench, &recipe).unwrap().warnings[0].contains("a.so: it needs libneeded.so"));
}

#[test]
fn the_same_files_give_the_same_archive_anywhere() {
    let archives = [Bench::new(), Bench::new()].map(|bench| {
        bench.script("project/run", "true");
        bench.write("project/site/page", "page");
        let mut archive = Vec::new();
        bench.store.export(&pack(&bench, &recipe(&bench, "./run", &["site"])).unwrap(), &mut archive).unwrap();
        archive
    });
    assert!(archives[0] == archives[1]);
    assert_eq!(Bench::new().store.import(&archives[0][..], None).unwrap()[0].name.familiar(), "packed:latest");
}

#[test]
fn only_a_change_is_packed_again() {
    let (bench, name) = (Bench::new(), Name::tag("packed").unwrap());
    bench.script("project/run", "true");
    bench.write("project/site/page", "one");
    let mut recipe = recipe(&bench, "./run", &["site"]);
    let layer = bench.path("store/blobs").join(pack(&bench, &recipe).unwrap().record.layers[0].blob.hex());
    let written = || layer.metadata().unwrap().modified().unwrap();
    let first = written();
    assert!(!pack(&bench, &recipe).unwrap().is_new && written() == first);

    let changes: [&dyn Fn(&mut Recipe); 4] = [
        &|it| it.user = 1,
        &|_| bench.write("project/site/page", "two"),
        &|_| bench.write("project/site/more", ""),
        &|recipe| {
            recipe.arguments.clear();
        },
    ];
    for change in changes {
        change(&mut recipe);
        let foreseen = bench.store.foresee_pack(&name, &recipe).unwrap();
        let packed = pack(&bench, &recipe).unwrap();
        assert_eq!((packed.is_new, packed.record.local_version()), (true, Some(foreseen)));
    }
}

#[tokio::test]
async fn a_project_cannot_take_private_files() {
    let bench = Bench::new();
    bench.write("private/key", "secret");
    bench.script("bin/tool", "true");
    bench.script("project/run", "true");
    let (private, key) = (bench.path("private"), bench.path("private/key"));
    symlink(&private, bench.path("project/link")).unwrap();
    bench.script("project/shebang", "");
    bench.write("project/shebang", format!("#!{}\n", key.display()));
    compile(&bench, "../private/libown.so", "int own() { return 0; }", "-shared -fPIC");
    compile(
        &bench,
        "linked",
        "int own(); int main() { return own(); }",
        "-L../private -lown -Wl,-rpath,$ORIGIN/../private",
    );
    fs::create_dir(bench.path("project/plugins")).unwrap();
    symlink(private.join("libown.so"), bench.path("project/plugins/own.so")).unwrap();

    let additions = ["../private", "link", "link/key", "plugins", key.to_str().unwrap()];
    let recipes = additions.iter().map(|it| recipe(&bench, "./run", &[it]));
    for recipe in recipes.chain(["tool", "./shebang", "./linked"].map(|it| recipe(&bench, it, &[]))) {
        assert_fails(pack(&bench, &recipe), "set SKEG_PACK_FROM=");
    }
    let at_home = Reach::of_project(&bench.path("project"), [], Some(&bench.path("project")));
    assert_fails(pack(&bench, &Recipe { reach: at_home, ..recipe(&bench, "./run", &[]) }), "set SKEG_PACK_FROM=");

    pack(&bench, &recipe(&bench, "/bin/sh", &["run"])).unwrap();
    symlink(&key, bench.path("project/plugins/key")).unwrap();
    fs::remove_file(bench.path("project/plugins/own.so")).unwrap();
    pack(&bench, &recipe(&bench, "./run", &["plugins"])).unwrap();
    let root = root(&bench).await;
    assert!(root.join("app/plugins/key").is_symlink() && !has_file(&root, "private"), "a link stays a link");

    let granted = Reach::of_project(&bench.path("project"), [private], None);
    pack(&bench, &Recipe { reach: granted, ..recipe(&bench, "./linked", &["link/key"]) }).unwrap();
}

#[test]
fn a_damaged_program_is_refused_or_packed() {
    let bench = Bench::new();
    compile(&bench, "main", "int main() { return 0; }", "");
    let (program, name) = (fs::read(bench.path("project/main")).unwrap(), Name::tag("packed").unwrap());
    let (mut random, mut refused) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..60 {
        let mut damaged = program.clone();
        (0..20).for_each(|_| damaged[random.usize(..1400)] = random.u8(..));
        bench.write("project/main", damaged);
        refused += usize::from(bench.store.foresee_pack(&name, &recipe(&bench, "./main", &[])).is_err());
    }
    assert!((1..60).contains(&refused), "{refused}");
}
