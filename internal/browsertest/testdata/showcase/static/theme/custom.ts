const customised: string = "yes";
document.body.dataset.customised = customised;
