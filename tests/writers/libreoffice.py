"""Opens files in LibreOffice, the nearest thing to Excel that a test can run."""

import subprocess

from tests.programs import program

ALWAYS_RECALCULATE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Load">
<prop oor:name="OOXMLRecalcMode"><value>0</value></prop></item></oor:items>"""


def saved_again(files, folder, *options, to="xlsx"):
    """Each file, by its name, as LibreOffice saves it after recalculating."""
    soffice, profile = program("soffice", "libreoffice"), folder / "profile"
    (profile / "user").mkdir(parents=True, exist_ok=True)
    (profile / "user" / "registrymodifications.xcu").write_text(ALWAYS_RECALCULATE)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    command = [soffice, f"-env:UserInstallation={profile.as_uri()}", "--headless", *options]
    command += ["--convert-to", to, "--outdir", "out", *files]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=600)
    ending = "." + to.partition(":")[0]
    return {name: (folder / "out" / name).with_suffix(ending).read_bytes() for name in files}
