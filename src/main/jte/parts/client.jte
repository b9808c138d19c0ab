@import dev.loci.web.*
@param dev.loci.setup.CaptureState.ClientState it
@param boolean demo
@param PageWords say
!{boolean hooks = it.takesHooks(); String name = it.client().toString(); String title = it.client().title();}
<article class="card client" data-client="${name}">
  <header>
    <h3>${title}</h3>
    <span class="tag ${it.paused() ? "proposed" : it.approved() ? "accepted" : ""}">${it.paused() ? "paused" : it.approved() ? "capturing" : "not connected"}</span>
  </header>
  <ul class="steps">
    <li class="${it.approved() && it.found() ? "yes" : it.approved() ? "bad" : "no"}"><b>${it.approved() ? "Approved" : "Not approved"}</b>
      <span><code>${it.folder()}</code>${it.found() ? "" : " does not exist"}</span></li>
    @if(hooks)
      <li class="${it.installed() ? "yes" : it.approved() ? "bad" : "no"}"><b>${it.installed() ? "Installed" : "Not installed"}</b>
        <span>${it.installed() ? "The hooks are in its settings." : it.approved() ? "Repair puts the hooks back." : "Connecting adds the hooks."}</span></li>
      <li class="${it.trusted() == null ? "no" : it.trusted() ? "yes" : "bad"}"><b>${it.trusted() == null ? "Trust unknown" : it.trusted() ? "Trusted" : "Not trusted"}</b>
        <span>${!it.installed() ? "Known once the hooks are there." : it.trusted() == null ? "Start " + title + " and look under /hooks." : it.trusted() ? "It will run them." : "See what to do under Needs attention."}</span></li>
      <li class="${it.lastDelivery() == null ? "no" : "yes"}"><b>${it.lastDelivery() == null ? "No delivery yet" : "Delivering"}</b>
        <span>${it.lastDelivery() != null ? "Last heard from " + say.ago(it.lastDelivery()) + "." : it.installed() ? "Start a new conversation in " + title + "." : "Comes with the first conversation."}</span></li>
    @else
      <li class="no"><b>No hooks</b><span>It has none, so an approved folder is read at every sync.</span></li>
    @endif
  </ul>
  <form class="actions" method="post" action="/connections">
    <input type="hidden" name="client" value="${name}"><input type="hidden" name="folder" value="${it.folder()}">
    @if(!it.approved() || (hooks && !it.installed()) || Boolean.FALSE.equals(it.server()))
      <a class="button primary" href="${Address.to("/connect").with("client", name).with("folder", it.found() ? it.folder() : null).toString()}">${it.approved() ? "Repair" : "Connect"}</a>
    @endif
    @if(it.approved())<button name="do" value="${it.paused() ? "resume" : "pause"}">${it.paused() ? "Resume" : "Pause"}</button>@endif
    @if(it.found() && !demo)<button name="do" value="preview">Preview old history</button>@endif
  </form>
</article>
