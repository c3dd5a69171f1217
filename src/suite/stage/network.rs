//! Gives the page's requests the task's mocks, headers and credentials.

use super::Stage;
use crate::browser::{Mock, MockAnswer, take_login};
use crate::spec::{Body, MockRule};
use crate::suite::Halt;
use crate::suite::backstage::{body_bytes, exposed};

impl Stage {
    /// Call it after `before`, whose values it may use.
    pub(super) async fn equip_network(&mut self) -> Result<(), Halt> {
        let trusted = &self.backstage.trusted;
        if !self.task.headers.is_empty() {
            self.context.send_headers(trusted, exposed(&self.task.headers)?).await;
        }
        if let Some((user, password)) = &self.task.credentials {
            for origin in trusted {
                self.context.log_in(origin.clone(), (user.expose(), password.expose())).await;
            }
        }
        self.start_url = self.task.resolve(&self.task.url, self.backstage.served.as_ref()).map_err(Halt::error)?;
        if let Some(login) = take_login(&mut self.start_url) {
            self.context.log_in(self.start_url.origin(), login).await;
        }
        self.add_mocks(&self.task.mocks.clone()).await
    }

    pub(in crate::suite) async fn add_mocks(&mut self, rules: &[MockRule]) -> Result<(), Halt> {
        for rule in rules {
            let mock = self
                .mock_of(rule)
                .map_err(|halt| Halt { message: format!("{}: {}", rule.place, halt.message), ..halt })?;
            self.mocks.push((rule.place.clone(), self.context.mock(mock).await));
        }
        Ok(())
    }

    fn mock_of(&self, rule: &MockRule) -> Result<Mock, Halt> {
        let (body, kind) = rule.body.as_ref().map(body_bytes).transpose().map_err(Halt::error)?.unzip();
        let is_markup = matches!(&rule.body, Some(Body::Text(text)) if text.template().trim_start().starts_with('<'));
        let mut headers = exposed(&rule.headers)?;
        if headers.iter().all(|(name, _)| !name.eq_ignore_ascii_case("content-type")) {
            let kind = if is_markup { Some("text/html; charset=utf-8".to_owned()) } else { kind };
            headers.extend(kind.map(|kind| ("Content-Type".to_owned(), kind)));
        }
        let answer = match (rule.abort, rule.delay) {
            (true, _) => MockAnswer::Abort,
            (_, Some(_)) if rule.status.is_none() && headers.is_empty() => MockAnswer::Server,
            _ => {
                MockAnswer::Reply { status: rule.status.unwrap_or(200), headers, body: body.unwrap_or_default().into() }
            }
        };
        let has_secret = rule.body.as_ref().is_some_and(Body::has_secret)
            || rule.headers.iter().any(|(_, value)| !value.secrets().is_empty());
        let url = rule.url_matches.as_ref().map(|pattern| pattern.regex()).transpose();
        Ok(Mock {
            url: url.map_err(|_| Halt::error("the regex is not valid with its placeholders filled in"))?,
            methods: rule.method.iter().cloned().collect(),
            delay: rule.delay.unwrap_or_default(),
            answer,
            only_for: has_secret.then(|| self.backstage.trusted.clone()),
            ..Mock::default()
        })
    }

    /// A warning for each mock that nothing has fitted.
    pub(in crate::suite) fn idle_mocks(&self) -> Vec<String> {
        let idle = self.mocks.iter().filter(|(_, mock)| mock.usage().fitted == 0);
        idle.map(|(place, _)| format!("{place}: no request fitted this mock")).collect()
    }

    pub(in crate::suite) fn mocks_kept_their_secrets(&self) -> Result<(), Halt> {
        let withheld = self.mocks.iter().find_map(|(place, mock)| Some((place, mock.usage().withheld_from.clone()?)));
        withheld.map_or(Ok(()), |(place, origin)| {
            let message = format!("{place}: this mock has a secret, and was not given to {origin}: to allow it, add that to the task's `origins`");
            Err(Halt::failed(None, message))
        })
    }
}
